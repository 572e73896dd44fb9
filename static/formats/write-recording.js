/** A run into its file. It is apart from the reading, which every embed downloads. */
import { differLive } from "../model/recipe.js";
import { LIVE_NAMES, pick } from "../model/settings.js";
import { keyFrames } from "./key-frames.js";
import { packForFile, plain } from "./pack-scenes.js";
import { boxOf, packMaps } from "./packed-maps.js";
import { FORMAT, positionsOf, SHADE, VERSION } from "./recording-file.js";

/** @import { Frame, Recorded } from "../model/recipe.js" */
/** @import { Scene } from "./scene-file.js" */

/** A map's side is rounded to this many units. Only a finished one is likely to be zoomed into. */
const UNITS = { key: 1024, sweep: 4096 };
/** More named features than this come with Python. */
const MOST_GALLERY_VALUES = 5000;

/** @param {Frame} frame */
const lossesOf = ({ maps }) => maps.map(({ loss }) => loss);
/**
 * @param {Frame} frame
 * @param {number} units
 */
const boxesOf = (frame, units) =>
  positionsOf(frame).map((map) => boxOf(map, frame.settings.dims, units));
/** What can change in the course of a run. @param {Frame} frame */
const stateOf = ({ step, settings, origin, used }) => ({
  step,
  settings: pick(settings, LIVE_NAMES),
  origin,
  used,
});

/** Four digits are enough for what is only looked at. @param {unknown} value */
export const brief = (value) =>
  JSON.parse(
    JSON.stringify(value, (_key, item) =>
      ArrayBuffer.isView(item)
        ? Array.from(/** @type {Float32Array} */ (item), (x) => +x.toPrecision(4))
        : item,
    ),
  );

/**
 * @param {Scene} scene the result
 * @param {{ before?: readonly Frame[], sweep?: Frame[], views?: Recorded["views"], alike?: Int32Array }} [more]
 *   the frames before it; its maps at other perplexities; answers about it; and the like items
 */
export function writeRecording(scene, { before = [], sweep = [], views, alike } = {}) {
  const { own, data } = scene.frame;
  const frames = [...before, scene.frame];
  const exact = before.slice(0, 1);
  const keys = keyFrames(frames);
  const channels = data.pictures?.channels ?? 1;
  const pictures = data.pictures?.values.map((x) => Math.round(x / SHADE[channels])) ?? [];
  // The body has the pictures, in fewer bytes than the scene would, and the header has the input.
  const frame = {
    ...scene.frame,
    own: own && { ...own, pictures: undefined },
    data: { ...data, input: undefined },
  };
  const { input, features, featureNames } = data;
  const keyBoxes = keys.map((key) => boxesOf(key, UNITS.key));
  const sweepBoxes = sweep.map((result) => boxesOf(result, UNITS.sweep));
  const header = {
    format: FORMAT,
    version: VERSION,
    result: packForFile([{ ...scene, frame }]),
    exact: exact.map((first) => ({ step: first.step, kls: lossesOf(first) })),
    keys: keys.map(({ step }, i) => ({ step, boxes: keyBoxes[i] })),
    changes: frames
      .filter(
        (now, i) => !i || now.origin !== frames[i - 1].origin || differLive(now, frames[i - 1]),
      )
      .map(stateOf),
    ladder: sweep.map((result, i) => ({
      ...stateOf(result),
      kls: lossesOf(result),
      boxes: sweepBoxes[i],
    })),
    pictureArea: pictures.length / data.points,
    pictureChannels: channels,
    alike,
    ...brief({ input, views }),
    ...(!own && (features?.length ?? 0) <= MOST_GALLERY_VALUES && { features, featureNames }),
  };
  const parts = [
    packMaps(exact.map(positionsOf)),
    packMaps(keys.map(positionsOf), keyBoxes),
    packMaps(sweep.map(positionsOf), sweepBoxes),
    Uint8Array.from(pictures),
  ];
  const whole = new Blob([JSON.stringify(header, plain), "\n", ...parts]);
  return new Response(whole.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}
