/** A few frames that stand for a whole run. */
import { greatest, range } from "d3-array";
import { spreadSample } from "../math/sample.js";
import { boxOf, intoBox, mixed } from "./packed-maps.js";

/** @import { Frame } from "../model/recipe.js" */

/** Key frames are added until the points are on average this near to their true places, as a share of the map's side, */
const CLOSE_ENOUGH = 0.002;
/** or until they hold this many numbers between them. */
const MOST_VALUES = 130_000;
const FEWEST_ALLOWED = 24;
const JUDGED_POINTS = 300;

/** Some points of each of a frame's maps, whatever their size. @param {Frame} frame */
function shapeOf({ maps, data, settings: { dims } }) {
  const places = [...spreadSample(data.points, JUDGED_POINTS)].flatMap((i) =>
    range(i * dims, (i + 1) * dims),
  );
  return Float32Array.from(
    maps.flatMap(({ positions }) => {
      const unit = intoBox(positions, boxOf(positions, dims));
      return places.map((k) => unit[k]);
    }),
  );
}

/**
 * The frames between the first and the last that are worth keeping.
 * @param {readonly Frame[]} frames
 * @param {number} [most]
 */
export function keyFrames(frames, most) {
  const shapes = frames.map(shapeOf);
  /**
   * The frame that lies furthest from the straight way between two.
   * @param {number} from
   * @param {number} to
   */
  function gap(from, to) {
    const misses = range(from + 1, to).map((at) => {
      const share = (frames[at].step - frames[from].step) / (frames[to].step - frames[from].step);
      const guess = mixed(shapes[from], shapes[to], share);
      const squares = guess.reduce((sum, value, k) => sum + (value - shapes[at][k]) ** 2, 0);
      return { at, miss: Math.sqrt(squares / guess.length) };
    });
    return { from, to, at: from, miss: 0, ...greatest(misses, ({ miss }) => miss) };
  }
  const { maps } = frames[0];
  most ??= Math.max(FEWEST_ALLOWED, MOST_VALUES / (maps.length * maps[0].positions.length));
  const gaps = [gap(0, frames.length - 1)];
  while (gaps.length < most) {
    const worst = greatest(gaps, ({ miss }) => miss);
    if (!worst || worst.miss < CLOSE_ENOUGH) break;
    gaps.splice(gaps.indexOf(worst), 1, gap(worst.from, worst.at), gap(worst.at, worst.to));
  }
  return gaps.slice(1).map(({ from }) => frames[from]);
}
