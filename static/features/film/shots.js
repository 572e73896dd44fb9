/** What each frame of a film shows, and for how long. */
import { greatest, range } from "d3-array";
import { say } from "../../locales/say.js";
import { layerOf } from "../../model/layers.js";
import { reachName, reachOf } from "../../model/methods.js";
import { mapOf } from "../../model/recipe.js";
import { columnTitle, settingText } from "../shared/wording.js";

/** @import { Frame } from "../../model/recipe.js" */
/** @import { Gauge } from "../figure/gauge.js" */
/**
 * @typedef {object} Shot
 * @property {Frame} frame
 * @property {Gauge} gauge
 * @property {number} ticks how long it stays, in frames of the film
 * @property {number} [arrived] how far the points have come from the last map to this one, up to 1
 */

const RUN_SECONDS = 4.5;
const TRAVEL_SECONDS = 0.35;
const FIRST_REST_SECONDS = 0.7;
/** On all the finished maps together, and on any one of them. */
const RESTING_SECONDS = 6.5;
const LONGEST_REST_SECONDS = 1.2;
const FINAL_REST_SECONDS = 2.5;

/**
 * @param {Frame} frame
 * @param {import("./footage.js").Subject} subject
 * @param {number} share
 * @returns {Gauge}
 */
export function gaugeOf({ settings, data, step }, subject, share) {
  if (subject === "sweep") {
    const name = reachOf(settings);
    return { name, share, text: settingText(name, settings[name]) };
  }
  const layer = subject === "layers" && layerOf(data, settings.layer);
  return layer
    ? { name: "layer", share, text: columnTitle(settings, layer.name) }
    : { name: "step", share, text: say("figure.step", { step }) };
}

/**
 * The fans of links, on those maps that the gauge's setting bears on.
 * @param {Frame} frame
 * @param {Gauge} gauge
 */
export const linksOf = (frame, gauge) =>
  frame.used.map(({ links }, map) =>
    reachName(mapOf(frame, map).settings.algorithm) === gauge.name ? links : undefined,
  );

/**
 * As on the page, the early steps get more of the time.
 * @param {readonly Frame[]} frames
 * @param {number} rate
 * @returns {Shot[]}
 */
function ofRun(frames, rate) {
  const [first, last] = [frames[0].step, frames[frames.length - 1].step];
  const count = Math.min(Math.round(RUN_SECONDS * rate), 2 * frames.length);
  return range(count + 1).map((k) => {
    const due = first + (last - first) * (k / count) ** 2;
    const frame = greatest(frames, ({ step }) => -Math.abs(step - due)) ?? frames[0];
    const ticks = k ? 1 : Math.round(FIRST_REST_SECONDS * rate);
    return { frame, gauge: gaugeOf(frame, "run", frame.step / last), ticks };
  });
}

/**
 * The points travel from each finished map to the next, and rest there.
 * @param {readonly Frame[]} frames
 * @param {import("./footage.js").Subject} subject
 * @param {number} rate
 * @returns {Shot[]}
 */
function ofResults(frames, subject, rate) {
  const count = Math.round(TRAVEL_SECONDS * rate);
  const rest = Math.ceil(Math.min(LONGEST_REST_SECONDS, RESTING_SECONDS / frames.length) * rate);
  return frames.flatMap((frame, stop) =>
    range(stop ? 1 : count, count + 1).map((k) => {
      const arrived = 1 - (1 - k / count) ** 2;
      const gauge = gaugeOf(frame, subject, (stop - 1 + arrived) / (frames.length - 1));
      return { frame, gauge, arrived, ticks: k < count ? 1 : rest };
    }),
  );
}

/**
 * @param {readonly Frame[]} frames at least two
 * @param {import("./footage.js").Subject} subject
 * @param {number} rate frames a second
 */
export function shotsOf(frames, subject, rate) {
  const isRun = subject === "run" || subject === "random";
  const shots = isRun ? ofRun(frames, rate) : ofResults(frames, subject, rate);
  const ticks = Math.round(FINAL_REST_SECONDS * rate);
  return shots.with(-1, { ...shots[shots.length - 1], ticks, arrived: 1 });
}
