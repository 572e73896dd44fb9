/** Whole names of classes, beside their points and never on them. Too slow for a moving map. */
import { least, range } from "d3-array";
import { spreadSample } from "../math/sample.js";
import { floorPlan, gatherings } from "./glyphs.js";
import { wrap } from "./wrap.js";

/** @import { Projected } from "./camera.js" */
/** @import { Placed } from "./glyphs.js" */
/** @import { Look } from "./scatter.js" */

const CELL = 3;
const DIRECTIONS = 24;
const LINE_HEIGHT = 1.3;
const MOST_NAMES = 30;

/** Gives a function that counts the points in a box. @param {Projected} points */
function pointCounter({ x, y, width, height }) {
  const [across, down] = [width, height].map((size) => Math.ceil(size / CELL) + 2);
  const sums = new Int32Array(across * down);
  for (let i = 0; i < x.length; i++)
    if (x[i] >= 0 && x[i] < width && y[i] >= 0 && y[i] < height)
      sums[(Math.floor(y[i] / CELL) + 1) * across + Math.floor(x[i] / CELL) + 1]++;
  for (let k = across + 1; k < sums.length; k++)
    if (k % across) sums[k] += sums[k - 1] + sums[k - across] - sums[k - across - 1];
  /**
   * @param {number} at
   * @param {number} cells
   */
  const cell = (at, cells) => Math.max(0, Math.min(cells - 1, Math.floor(at / CELL)));
  /**
   * @param {number} cx
   * @param {number} cy
   * @param {number} w
   * @param {number} h
   */
  return (cx, cy, w, h) => {
    const [left, right] = [cx - w / 2, cx + w / 2 + CELL].map((at) => cell(at, across));
    const [top, bottom] = [cy - h / 2, cy + h / 2 + CELL].map((at) => across * cell(at, down));
    return sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
  };
}

/**
 * A class with no free place is left to the legend.
 * @param {Projected} points
 * @param {Look} look
 * @param {string[]} names
 * @param {number} size
 * @param {(text: string) => number} widthOf
 * @returns {Placed[]}
 */
export function placeCallouts(points, { coloring: { of }, theme, radius }, names, size, widthOf) {
  if (!of || names.length > MOST_NAMES) return [];
  const { x, y, width, height } = points;
  const claim = floorPlan(points);
  const countIn = pointCounter(points);
  const sample = spreadSample(x.length, 3000);
  return gatherings(points, of, sample).flatMap(({ color, cx, cy, spread }) => {
    if (!names[color] || cx < 0 || cx > width || cy < 0 || cy > height) return [];
    const longestWord = Math.min(width / 2, Math.max(...names[color].split(" ").map(widthOf)));
    const lines = wrap(names[color], Math.max(7 * size, width / 5, longestWord), widthOf);
    const wide = Math.max(...lines.map(widthOf)) + 2;
    const tall = LINE_HEIGHT * size * lines.length;
    const places = range(0, Math.min(width, height) / 3, size / 3).flatMap((gap) =>
      range(DIRECTIONS).map((k) => {
        const turn = 2 * Math.PI * (k / DIRECTIONS - 0.25);
        return [cx + (gap + wide / 2) * Math.cos(turn), cy + (gap + tall / 2) * Math.sin(turn)];
      }),
    );
    const clear = 2 * radius + 2;
    const place = places.find(
      ([px, py]) =>
        !countIn(px, py, wide + clear, tall + clear) && claim(px, py, wide, tall + size / 2),
    );
    if (!place) return [];
    /** The spot on the name's edge that is nearest to a point. @param {number} i */
    const edge = (i) => [
      Math.max(place[0] - wide / 2, Math.min(place[0] + wide / 2, x[i])),
      Math.max(place[1] - tall / 2, Math.min(place[1] + tall / 2, y[i])),
    ];
    /** @param {number} i */
    const gapTo = (i) => Math.hypot(edge(i)[0] - x[i], edge(i)[1] - y[i]);
    const core = sample.filter(
      (i) => of[i] === color && Math.hypot(x[i] - cx, y[i] - cy) <= 1.01 * spread,
    );
    const [own = 0, nearest = 0] = [least(core, gapTo), least(sample, gapTo)];
    const isPlain = of[nearest] === color && gapTo(nearest) < size;
    return lines.map((text, k) => ({
      text,
      size,
      bold: true,
      color: theme.ink,
      x: place[0],
      y: place[1] + LINE_HEIGHT * size * (k - (lines.length - 1) / 2),
      leader: k || isPlain ? undefined : [edge(own), [x[own], y[own]]],
    }));
  });
}
