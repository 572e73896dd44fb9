/** Makes what a recording holds, in a Python session that shows nothing. */
import { appended, headOf, historyOf } from "../../model/history.js";
import { reachOf } from "../../model/methods.js";
import { isEdited, recipeOf } from "../../model/recipe.js";
import { comparedName, isStill } from "../../model/settings.js";
import { sweepValues } from "../../model/sweep-values.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { Frame, Recipe } from "../../model/recipe.js" */
/** @import { SessionProxy } from "../live/session-proxy.js" */

/**
 * The fresh run, from its start to a step.
 * @param {SessionProxy} proxy
 * @param {Recipe} recipe
 * @param {number} end
 * @param {Watch} watch
 */
export async function recordRun(proxy, recipe, end, watch) {
  let history = historyOf([await proxy.open(recipeOf(recipe), watch)]);
  for (let head = headOf(history); head.step < end; head = headOf(history)) {
    watch.signal?.throwIfAborted();
    watch.onProgress?.({
      stage: { code: "stage.jump", values: { step: end } },
      share: head.step / end,
    });
    history = appended(history, await proxy.advance(head, end - head.step, true, watch));
  }
  return history;
}

/**
 * Whether fresh runs at other values of its slider can be shown in place of a map.
 * @param {Frame} frame
 */
export const suitsSweep = ({ settings, edits, unrunCode, own }) =>
  !isStill(settings) &&
  comparedName(settings) !== reachOf(settings) &&
  !isEdited({ edits }) &&
  !unrunCode &&
  own?.features.length !== 0;

/**
 * A map's fresh runs at other values of its slider, each turned to match the one before it.
 * @param {SessionProxy} proxy
 * @param {Frame} base
 * @param {Watch} watch
 */
export async function recordSweep(proxy, base, { signal, onProgress }) {
  const { settings, data, step } = base;
  const reach = reachOf(settings);
  const values = sweepValues(data.points);
  const sides = [
    values.filter((value) => value < settings[reach]).reverse(),
    values.filter((value) => value > settings[reach]),
  ];
  /** @type {Frame[]} */
  const sweep = [];
  for (const side of sides) {
    let like = base;
    for (const value of side) {
      onProgress?.({
        stage: {
          code: "stage.sweep_result",
          values: { setting: { code: `setting.${reach}` }, value },
        },
        share: sweep.length / values.length,
      });
      like = await proxy.turnedRun(
        { ...recipeOf(base), settings: { ...settings, [reach]: value } },
        step,
        like,
        { signal },
      );
      sweep.push(like);
    }
  }
  return sweep;
}
