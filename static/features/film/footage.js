/** The maps that a film goes through: the steps of a run, or finished runs at several values. */
import { say } from "../../locales/say.js";
import { headOf } from "../../model/history.js";
import { reachOf } from "../../model/methods.js";
import { isEdited, recipeOf } from "../../model/recipe.js";
import { lastStep, withValues } from "../../model/settings.js";
import { recordRun, recordSweep, suitsSweep } from "../../session/playback/recorder.js";
import { runOnScreen } from "../shared/run-on-screen.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { SessionProxy } from "../../session/live/session-proxy.js" */
/** @typedef {"run" | "random" | "sweep" | "layers"} Subject "random" is a fresh run from a random start */

/**
 * Whether Python can make other maps like a frame's.
 * @param {Lab} lab
 * @param {Frame} frame
 */
export const canRunAgain = (lab, frame) =>
  lab.has("engine") && !isEdited(frame) && !frame.unrunCode && frame.own?.features.length !== 0;

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @returns {Subject[]}
 */
export function subjectsOnOffer(lab, frame) {
  /** @type {Subject[]} */
  const subjects = ["run"];
  if (canRunAgain(lab, frame) && suitsSweep(frame)) subjects.push("sweep");
  if (canRunAgain(lab, frame) && frame.data.layers) subjects.push("layers");
  return subjects;
}

/**
 * A fresh run of each layer, turned to match the one before it.
 * @param {SessionProxy} proxy
 * @param {Frame} base
 * @param {Watch} watch
 */
async function recordLayers(proxy, base, { signal, onProgress }) {
  const count = base.data.layers?.length ?? 0;
  const runs = base.used.length;
  /** @type {Frame[]} */
  const frames = [];
  for (let layer = 1; layer <= count; layer++) {
    onProgress?.({
      stage: {
        code: "stage.sweep_result",
        values: { setting: { code: "setting.layer" }, value: layer },
      },
      share: frames.length / count,
    });
    const recipe = { ...recipeOf(base), settings: withValues(base.settings, { layer }) };
    // The start has this layer's own picture of the data, and its own plain PCA.
    const start = await proxy.open(recipe, { signal });
    const maps = [...(frames.at(-1) ?? base).maps.slice(0, runs), ...start.maps.slice(runs)];
    frames.push(await proxy.turnedRun(recipe, base.step, { ...start, maps }, { signal }));
  }
  return frames;
}

/**
 * @param {Lab} lab
 * @param {Subject} subject
 * @param {Watch} watch
 * @returns {Promise<readonly Frame[]>}
 */
export async function footageOf(lab, subject, watch) {
  const frame = lab.state.frame.peek();
  if (!frame) throw new Error(say("save.no_map"));
  if (subject === "random") {
    const settings = withValues(frame.settings, { init: "random" });
    const recipe = { ...recipeOf(frame), settings, given: null };
    const end = lastStep(lab.state.shown.peek());
    return (await lab.aside((proxy) => recordRun(proxy, recipe, end, watch))).frames;
  }
  const run = await runOnScreen(lab, watch);
  // A recording that waits at its start has no run so far, and no Python to make one.
  const whole = lab.state.history.peek() ?? run;
  if (subject === "run") return (run.frames.length > 1 ? run : whole).frames;
  const base = headOf(run);
  if (subject === "layers") return lab.aside((proxy) => recordLayers(proxy, base, watch));
  const sweep = await lab.aside((proxy) => recordSweep(proxy, base, watch));
  // On a small table, several values are capped to the same one.
  const reach = reachOf(base.settings);
  const byValue = new Map([...sweep, base].map((each) => [Number(each.settings[reach]), each]));
  return [...byValue].sort(([a], [b]) => a - b).map(([, each]) => each);
}
