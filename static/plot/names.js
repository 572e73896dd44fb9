/** The names of classes or regions, each beside its points and as near to them as there is room. */
import { greatest, least, mean } from "d3-array";
import { inOwnDirection } from "../locales/say.js";
import { spreadOrder } from "../math/sample.js";
import { pointCounter } from "./floor-plan.js";
import { legibleColor } from "./palette.js";
import { ruler, wrapWithin } from "./wrap.js";

/** @import { Projected } from "./camera.js" */
/** @import { Box, FloorPlan } from "./floor-plan.js" */
/** @import { Placed } from "./glyphs.js" */
/** @import { Look } from "./scatter.js" */
/** @typedef {{ names: string[], of: ArrayLike<number> }} Named each point's place among some names */
/** @typedef {{ size: number, zoom: number, clearance: number, amongPictures: boolean }} Manner */

const MOST_NAMES = 80;
const LINE_HEIGHT = 1.3;
const DIRECTIONS = 16;
/** Rows of each class that stand for it, and how many of those are compared with each other. */
const POOL = 400;
const COMPARED = 48;
/** A name would sooner go this many pixels further than hide one point of a small map. */
const HIDING_COST = 45;

/** @type {WeakMap<Named["of"], { pools: number[][], shares: number[] }>} */
const samples = new WeakMap();

/** @param {Named} named */
function sampleOf({ names, of }) {
  const known = samples.get(of);
  if (known) return known;
  const pools = names.map(() => /** @type {number[]} */ ([]));
  const shares = names.map(() => 0);
  for (const row of spreadOrder(of.length)) {
    if (pools[of[row]].length < POOL) pools[of[row]].push(row);
    shares[of[row]] += 1 / of.length;
  }
  samples.set(of, { pools, shares });
  return { pools, shares };
}

/**
 * Gives a function for how densely some rows lie round one, from 0 to 1.
 * @param {Projected} points
 * @param {number} reach
 * @returns {(row: number, rows: ArrayLike<number>) => number}
 */
const densityWithin =
  ({ x, y }, reach) =>
  (row, rows) => {
    let sum = 0;
    for (let k = 0; k < rows.length; k++) {
      const squared = (x[rows[k]] - x[row]) ** 2 + (y[rows[k]] - y[row]) ** 2;
      sum += 1 / (1 + squared / reach ** 2) ** 2;
    }
    return sum / rows.length;
  };

/**
 * The share of the classes that have a place of their own on the map.
 * @param {Projected} points
 * @param {Named} named
 * @param {number} reach
 */
function gatheredShare(points, named, reach) {
  const { pools, shares } = sampleOf(named);
  const density = densityWithin(points, reach);
  const everyone = spreadOrder(points.x.length).subarray(0, POOL);
  const judged = pools.map((pool, k) => {
    const rows = pool.slice(0, COMPARED);
    if (rows.length < 3) return undefined;
    const own = (mean(rows, (row) => density(row, rows)) ?? 0) - 1 / rows.length;
    const any = mean(rows.slice(0, 12), (row) => density(row, everyone)) ?? 1;
    return Number(own / any > Math.min(1.5, 0.7 + 0.3 / shares[k]));
  });
  return mean(judged) ?? 1;
}

/** It remembers where each name was, so that names keep still on a map that moves. */
export class NameLayout {
  /** @type {Map<string, { anchor: number, dx: number, dy: number }>} */
  #last = new Map();
  #isSorted = false;

  /**
   * Names that have no place of their own go along the top, as a key.
   * @param {Projected} points
   * @param {Look} look
   * @param {Named} named
   * @param {Manner} manner
   * @param {FloorPlan} floor
   * @returns {Placed[]}
   */
  place(points, look, named, manner, floor) {
    const { x, y, width, height } = points;
    const { size, zoom } = manner;
    if (named.names.length > MOST_NAMES) return [];
    const reach = (zoom * Math.min(width, height)) / 10;
    this.#isSorted = gatheredShare(points, named, reach) >= (this.#isSorted ? 0.3 : 0.5);
    const countIn = this.#isSorted ? pointCounter(points) : null;
    const widthOf = ruler(`700 ${size}px ${look.theme.font}`);
    const density = densityWithin(points, reach);
    const keyed = [];
    /** @type {Placed[]} */
    const placed = [];
    for (const [k, pool] of sampleOf(named).pools.entries()) {
      const rows = pool.filter((i) => x[i] > 0 && x[i] < width && y[i] > 0 && y[i] < height);
      const name = inOwnDirection(named.names[k]).slice(0, 200);
      if (!name || !rows.length || rows.length < Math.min(8, pool.length / 2)) continue;
      const color = legibleColor(
        look.coloring.colors[look.coloring.of?.[rows[0]] ?? 0],
        look.theme,
      );
      // Among pictures of digits, a bare "7" would pass for one of them.
      const isBadge = name.length < 3 && manner.amongPictures;
      const style = { size: name.length < 3 ? 1.3 * size : size, color, bold: true };
      const compared = rows.slice(0, COMPARED);
      const before = this.#last.get(name)?.anchor ?? -1;
      const anchor =
        greatest(compared, (i) => density(i, compared) * (i === before ? 1.3 : 1)) ?? 0;
      const longestWord = Math.min(width / 2, Math.max(...name.split(" ").map(widthOf)));
      const lines = wrapWithin(name, Math.max(8 * size, longestWord), widthOf, 4);
      const tall = LINE_HEIGHT * style.size * lines.length + 4;
      const wide = isBadge ? tall : (Math.max(...lines.map(widthOf)) * style.size) / size + 6;
      const box =
        countIn && this.#findRoom(name, anchor, [wide, tall], points, manner, floor, countIn);
      if (!box) {
        keyed.push({ ...style, size, text: wrapWithin(name, width / 2, widthOf, 1)[0] });
        continue;
      }
      const core = rows.filter((i) => Math.hypot(x[i] - x[anchor], y[i] - y[anchor]) < 1.5 * reach);
      const leader = leaderFor(box, core, points, named, size + manner.clearance);
      lines.forEach((text, line) => {
        const down = LINE_HEIGHT * style.size * (line - (lines.length - 1) / 2);
        placed.push({
          ...style,
          text,
          x: box[0],
          y: box[1] + down,
          leader: line ? undefined : leader,
          badgeRadius: isBadge ? tall / 2 - 1 : 0,
        });
      });
    }
    return zoom > 1 ? placed : [...placed, ...asKey(keyed, points, widthOf, floor)];
  }

  /**
   * Takes the box that is nearest to a point, and hides fewest others.
   * @param {string} name
   * @param {number} anchor
   * @param {number[]} extent
   * @param {Projected} points
   * @param {Manner} manner
   * @param {FloorPlan} floor
   * @param {(box: Box) => number} countIn
   */
  #findRoom(name, anchor, [wide, tall], { x, y, width, height }, manner, floor, countIn) {
    const perPoint = HIDING_COST * Math.min(1, 2000 / x.length);
    const margin = 2 * manner.clearance;
    let best = { dx: 0, dy: 0, cost: Number.POSITIVE_INFINITY };
    /** @type {(dx: number, dy: number, ease?: number) => void} */
    const consider = (dx, dy, ease = 1) => {
      const cx = x[anchor] + dx;
      const cy = y[anchor] + dy;
      const gap = Math.hypot(
        Math.max(0, Math.abs(dx) - wide / 2),
        Math.max(0, Math.abs(dy) - tall / 2),
      );
      const hidden = countIn([cx, cy, wide + margin, tall + margin]);
      const cost = ease * (gap + perPoint * hidden + manner.size);
      if (cost < best.cost && floor.isFree([cx, cy, wide, tall])) best = { dx, dy, cost };
    };
    const last = this.#last.get(name);
    if (last) consider(last.dx, last.dy, 0.7);
    const farthest = Math.max(width, height) / 2;
    for (let gap = 0; gap < Math.min(best.cost, farthest); gap += manner.size / 3) {
      for (let k = 0; k < DIRECTIONS; k++) {
        const turn = 2 * Math.PI * (k / DIRECTIONS - 0.25);
        consider((gap + wide / 2) * Math.cos(turn), (gap + tall / 2) * Math.sin(turn));
      }
    }
    if (!Number.isFinite(best.cost)) return null;
    this.#last.set(name, { ...best, anchor });
    /** @type {Box} */
    const box = [x[anchor] + best.dx, y[anchor] + best.dy, wide, tall];
    floor.take(box);
    return box;
  }
}

/**
 * A line from a name to its class, unless that is plainly the one beside it.
 * @param {Box} box
 * @param {number[]} core rows of the class
 * @param {Projected} points
 * @param {Named} named
 * @param {number} near
 */
function leaderFor([cx, cy, wide, tall], core, { x, y }, { of }, near) {
  /** The spot on the name's edge that is nearest to a point. @param {number} i */
  const edge = (i) => [
    Math.max(cx - wide / 2, Math.min(cx + wide / 2, x[i])),
    Math.max(cy - tall / 2, Math.min(cy + tall / 2, y[i])),
  ];
  /** @param {number} i */
  const gapTo = (i) =>
    Math.hypot(
      Math.max(0, Math.abs(x[i] - cx) - wide / 2),
      Math.max(0, Math.abs(y[i] - cy) - tall / 2),
    );
  const own = least(core, gapTo) ?? 0;
  const nearest = least(spreadOrder(x.length).subarray(0, 2000), gapTo) ?? 0;
  const isPlain = of[nearest] === of[own] && gapTo(own) < near;
  return isPlain ? undefined : [edge(own), [x[own], y[own]]];
}

/**
 * @param {{ text: string, size: number, color: string, bold: boolean }[]} names
 * @param {Projected} points
 * @param {(text: string) => number} widthOf
 * @param {FloorPlan} floor
 * @returns {Placed[]}
 */
function asKey(names, { width, height }, widthOf, floor) {
  let left = 6;
  let row = 0;
  return names.flatMap((name) => {
    const wide = widthOf(name.text) + 0.8 * name.size;
    const tall = 1.4 * name.size;
    for (; (row + 1) * tall < height / 5; left += name.size) {
      if (left + wide >= width) [left, row] = [6, row + 1];
      /** @type {Box} */
      const box = [left + wide / 2, 3 + (row + 0.5) * tall, wide, tall];
      if (!floor.isFree(box)) continue;
      floor.take(box);
      left += wide;
      return { ...name, x: box[0], y: box[1] };
    }
    return [];
  });
}
