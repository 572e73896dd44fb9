/** The last finished map of each kept table, which is one of its file's additions. */

import { batch, computed, untracked } from "@preact/signals-core";
import { packScene } from "../../formats/pack-scenes.js";
import { unpackScene } from "../../formats/scene-file.js";
import { areOf } from "../../model/additions.js";
import { tableId } from "../../model/ids.js";
import { firstMade } from "../../model/methods.js";
import { lastStep } from "../../model/settings.js";
import { scenesOf } from "../scenes/scenes.js";
import { finishedMapOfferOf } from "../shared/kept-note.js";

/** @import { Scene } from "../../formats/scene-file.js" */
/** @import { OwnData } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

/** What a map was kept with, so that showing it again writes nothing. @type {WeakMap<object, unknown[]>} */
const keptWith = new WeakMap();

/**
 * @param {Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 * @param {import("./kept-tables.js").KeptTables} tables
 */
export function keepFinishedMaps(lab, scope, tables) {
  const { state, view, additions } = lab;
  const finished = computed(() => {
    const frame = state.frame.value;
    const isMoving = state.running.value || state.isJumping.value || state.opening.value;
    const isOver = frame && !isMoving && frame.step >= lastStep(state.shown.value);
    return isOver && frame.own && tables.has(tableId(frame.own).value) ? frame : null;
  });
  const unmapped = computed(() => (state.frame.value?.step ? null : state.frame.value?.own));
  scope.watch(() => {
    const own = unmapped.value;
    const isKept = own && tableId(own).value in (additions.current.value?.maps ?? {});
    const scene = isKept ? untracked(() => finishedMapOf(lab, own)) : undefined;
    finishedMapOfferOf(lab).value = scene?.frame.step ? () => showFinishedMap(lab, scene) : null;
  });
  scope.watch(() => {
    const frame = finished.value;
    if (!frame?.own) return;
    const looks = [view.regions.value?.levels, state.shown.value.color];
    const isKept = looks.every((part, k) => part === keptWith.get(frame.maps)?.[k]);
    const isOfTalk = scenesOf(lab).showing.peek()?.frame.maps === frame.maps;
    // A point that is being dragged has no loss yet, and its map is about to move on.
    if (isKept || isOfTalk || frame.maps[firstMade(frame.settings)]?.loss === null) return;
    keptWith.set(frame.maps, looks);
    const id = tableId(frame.own).peek();
    untracked(() => {
      const { groups, sentences, ...scene } = scenesOf(lab).capture();
      const others = Object.entries(additions.current.value?.maps ?? {});
      additions.setMaps({
        ...Object.fromEntries(others.filter(([other]) => tables.has(other))),
        [id]: packScene(scene, [/** @type {OwnData} */ (frame.own)]),
      });
    });
  });
}

/**
 * @param {Lab} lab
 * @param {OwnData} own
 * @returns {Scene | undefined}
 */
export function finishedMapOf({ additions }, own) {
  const id = tableId(own).peek();
  const stored = additions.all.peek().findLast((each) => id in each.maps && areOf(each, own));
  try {
    return stored && unpackScene(stored.maps[id], [own]);
  } catch {
    return undefined; // The table still opens, and a run makes its map again.
  }
}

/**
 * @param {Lab} lab
 * @param {Scene} scene
 */
export function showFinishedMap(lab, { frame, curve, regions, map }) {
  keptWith.set(frame.maps, [regions, frame.settings.color]);
  batch(() => {
    lab.showSaved(frame, curve);
    lab.holdTable(frame.own);
    lab.allow();
    lab.view.chosenMap.value = map;
    lab.view.regions.value = regions
      ? { levels: regions, positions: frame.maps[map].positions }
      : null;
  });
}
