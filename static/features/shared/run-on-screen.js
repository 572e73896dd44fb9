import { say } from "../../locales/say.js";
import { hasFormed } from "../../model/recipe.js";
import { lastStep } from "../../model/settings.js";
import { recordRun } from "../../session/playback/recorder.js";
import { firstPublicStep } from "./for-readers.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { History } from "../../model/history.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @typedef {Pick<History, "frames" | "curve">} RunSoFar */

/**
 * The run so far. One that has hardly started is taken to its end.
 * @param {Lab} lab
 * @param {Watch} watch
 * @returns {Promise<RunSoFar>}
 */
export async function runOnScreen(lab, watch) {
  const frame = lab.state.frame.peek();
  const history = lab.state.history.peek();
  if (!frame || !history) throw new Error(say("save.no_map"));
  const frames = [...history.frames.filter(({ step }) => step < frame.step), frame];
  const isExact = !frames.some(({ recorded }) => recorded?.as === "key frames");
  const shown = lab.state.shown.peek();
  const isFarEnough = hasFormed(frame) && frame.step >= firstPublicStep(shown);
  const isWhole = isFarEnough && !frames[0].step && isExact;
  if (isWhole || frame.origin || !lab.has("engine"))
    return { frames, curve: history.curve.filter(({ step }) => step <= frame.step) };
  return lab.aside((proxy) =>
    recordRun(proxy, frame, isFarEnough ? frame.step : lastStep(shown), watch),
  );
}
