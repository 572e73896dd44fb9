/** The frames of one run. Past its memory cap it keeps every 2nd, then every 4th, and so on. */

/** @import { Frame } from "./recipe.js" */
/**
 * @typedef {{ step: number, losses: (number | null)[] }} CurvePoint
 * @typedef {{ kind: "drag" | "edit" | "restore" } | { kind: "settings", values: Partial<import("#settings").Settings> }} Change
 * @typedef {object} History never altered: each function here gives a new one
 * @property {readonly Frame[]} frames
 * @property {readonly CurvePoint[]} curve KL outlasts the frames that are thinned away
 * @property {readonly (Change & { step: number })[]} marks
 * @property {number} stride
 */

export const CAP_BYTES = 64 * 2 ** 20;
const MAP_OVERHEAD_BYTES = 500;
const CURVE_POINTS = 4000;
/** Changes of one kind within this many steps are one, as in a drag of a slider. */
const MERGED_WITHIN = 20;

/** @param {readonly Frame[]} frames */
export const bytesOf = (frames) =>
  frames.length *
  frames[0].maps.length *
  (frames[0].maps[0].positions.byteLength + MAP_OVERHEAD_BYTES);

/**
 * @param {Frame[]} frames
 * @param {History["curve"]} [curve]
 * @returns {History}
 */
export function historyOf(frames, curve) {
  const history = appended({ frames: [], curve: [], marks: [], stride: 1 }, frames);
  return { ...history, curve: curve ?? history.curve };
}

/** @param {Pick<History, "frames">} history */
export const headOf = ({ frames }) => frames[frames.length - 1];

/**
 * The last frame kept at or before a step, or else the first.
 * @param {History} history
 * @param {number} step
 */
export const frameAt = ({ frames }, step) =>
  frames.findLast((frame) => frame.step <= step) ?? frames[0];

/**
 * @param {History} history
 * @param {Frame} frame
 */
export const frameAfter = (history, frame) =>
  frame.step >= headOf(history).step
    ? undefined
    : history.frames.find(({ step }) => step > frame.step);

/**
 * @param {History} history
 * @param {Frame[]} added
 * @returns {History}
 */
export function appended(history, added) {
  let { stride } = history;
  let frames = history.frames.concat(added);
  let curve = history.curve.concat(
    added.map(({ step, maps }) => ({ step, losses: maps.map(({ loss }) => loss) })),
  );
  const last = added[added.length - 1].step;
  for (let isFull = bytesOf(frames) > CAP_BYTES; isFull; ) {
    // The frame on screen, and those that are yet to be shown, must stay.
    frames = frames.filter(
      ({ step }, i) => !i || step >= last - added.length || step % stride === 0,
    );
    isFull = bytesOf(frames) > 0.75 * CAP_BYTES && stride <= last;
    if (isFull) stride *= 2;
  }
  if (curve.length > CURVE_POINTS) {
    const spacing = 2 ** Math.ceil(Math.log2((2 * last) / CURVE_POINTS));
    curve = curve.filter(({ step }, i) => !i || step % spacing === 0);
  }
  return { ...history, frames, curve, stride };
}

/** @param {Change} change */
const subjectOf = (change) =>
  change.kind === "settings" ? Object.keys(change.values).join() : change.kind;

/**
 * With a frame as its head, in place of all from its step on.
 * @param {History} history
 * @param {Frame} frame
 * @param {Change} [change]
 */
export function branched(history, frame, change) {
  /** @param {{ step: number }} item */
  const isEarlier = ({ step }) => step < frame.step;
  const marks = history.marks.filter(({ step }) => step <= frame.step);
  const last = marks.at(-1);
  if (
    change &&
    last &&
    frame.step - last.step < MERGED_WITHIN &&
    subjectOf(last) === subjectOf(change)
  )
    marks.pop();
  if (change) marks.push({ ...change, step: frame.step });
  const frames = history.frames.filter(isEarlier);
  const curve = history.curve.filter(isEarlier);
  return appended({ ...history, frames, curve, marks }, [frame]);
}
