/** Gives a map with no classes its regions, whenever it comes to rest at its end. */
import { computed, signal, untracked } from "@preact/signals-core";
import { DATA_SETS } from "#catalogue";
import { textsOf } from "../../model/labels.js";
import { hasFormed, modelOf } from "../../model/recipe.js";
import { REGION_COLUMN } from "../../model/regions.js";
import { lastStep } from "../../model/settings.js";
import { askEngine } from "../shared/ask-engine.js";

/** @import { Asked, Regions } from "#protocol" */
/** @import { Data, Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

const FEWEST_POINTS = 40;
/** Texts and photos have topics even when they are few. */
const FEWEST_ITEMS = 15;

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
  const fewest = textsOf(data) || state.pictures.value ? FEWEST_ITEMS : FEWEST_POINTS;
  return !hasClasses && !DATA_SETS[name] && data.points >= fewest;
}

/** What Python names them by. @param {Data} data */
export const regionsQuestion = (data) => ({
  texts: textsOf(data) ?? [],
  feature_names: data.featureNames ?? [],
});

/**
 * What Python needs to choose better names. Null if the model that made the vectors is not at
 * hand, or fails: the names that Python has given then stand.
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {Regions} regions
 */
export async function namesQuestion(lab, frame, regions) {
  const model = modelOf(frame);
  if (!model || !regions.shortlist) return null;
  const vectors = await lab.encodeTerms(regions.shortlist.terms, model).catch(() => null);
  return vectors && { regions, vectors };
}

/**
 * @param {Regions} regions
 * @param {string[][]} names
 */
export const renamed = ({ levels }, names) =>
  levels.map((level, k) => ({ ...level, names: names[k] }));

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
  const found = askEngine(lab, scope, "regions", question, { once: true, onCancel });
  const toName = signal(/** @type {Asked<"names"> | null} */ (null));
  const named = askEngine(lab, scope, "names", () => toName.value, { once: true, onCancel });

  /** @param {Regions["levels"]} levels */
  function show(levels) {
    const positions = resting.peek();
    if (positions) view.regions.value = { levels, positions };
  }
  /** @param {Regions | null} regions */
  async function name(regions) {
    toName.value = null;
    const frame = state.frame.value;
    if (!regions || !frame) return;
    const asked = await namesQuestion(lab, frame, regions);
    if (found.value !== regions) return;
    if (asked) toName.value = asked;
    else show(regions.levels);
  }
  scope.watch(() => {
    const regions = found.value;
    untracked(() => name(regions));
  });
  scope.watch(() => {
    const names = named.value?.names;
    const regions = toName.peek()?.regions;
    if (names && regions) untracked(() => show(renamed(regions, names)));
  });
}
