/** Gives a map with no classes its regions, whenever it comes to rest at its end. */

import { computed, untracked } from "@preact/signals-core";
import { DATA_SETS } from "#catalogue";
import { textsOf } from "../../model/labels.js";
import { hasFormed } from "../../model/recipe.js";
import { REGION_COLUMN } from "../../model/regions.js";
import { lastStep } from "../../model/settings.js";
import { askEngine } from "../shared/ask-engine.js";

/** @import { Data } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

const FEWEST_POINTS = 40;

/** Whether regions colour the map, or will. Made-up data gets them only on request. @param {Lab} lab */
export function wantsRegions(lab) {
  const { state } = lab;
  const data = state.data.value;
  const column = state.column.value;
  const { color, data: name } = state.shown.value;
  if (!data || !lab.has("regions") || !state.showLabels.value) return false;
  if (column?.role === "region") return true;
  if (color) return color === REGION_COLUMN && column?.name !== color;
  const hasClasses = data.columns.some(({ role }) => role === "class");
  return !hasClasses && !DATA_SETS[name] && data.points >= FEWEST_POINTS;
}

/** What Python names them by. @param {Data} data */
export const regionsQuestion = (data) => ({
  texts: textsOf(data) ?? [],
  feature_names: data.featureNames ?? [],
});

/**
 * @param {Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 */
export function followRegions(lab, scope) {
  const { state, view } = lab;
  /** The positions that lack regions. */
  const resting = computed(() => {
    const frame = state.frame.value;
    const isMoving = state.running.value || state.isJumping.value || state.opening.value;
    if (!frame || !hasFormed(frame) || isMoving || !lab.has("engine") || !wantsRegions(lab))
      return null;
    const isAsked = state.shown.value.color === REGION_COLUMN && !view.regions.value;
    const isDue = frame.step >= lastStep(state.shown.value) && state.python.value.state === "live";
    const { positions } = frame.maps[state.activeMap.value];
    return (isAsked || isDue) && view.regions.value?.positions !== positions ? positions : null;
  });
  const question = () => {
    const data = resting.value && state.data.peek();
    return data ? regionsQuestion(data) : null;
  };
  const onCancel = () => lab.set({ color: "none" });
  const answer = askEngine(lab, scope, "regions", question, { once: true, onCancel });
  scope.watch(() => {
    const levels = answer.value?.levels;
    const positions = resting.peek();
    if (levels && positions) untracked(() => (view.regions.value = { levels, positions }));
  });
}
