/**
 * The names of classes or regions, each on or beside its own points. The largest come first, and a
 * name that has no such room waits for a zoom.
 */
import { greatest, mean, min, quantile } from "d3-array";
import { inOwnDirection } from "../locales/say.js";
import { spreadOrder } from "../math/sample.js";
import { legibleColor } from "./palette.js";
import { ruler, wrapWithin } from "./wrap.js";

/** @import { Pictures } from "#protocol" */
/** @import { Projected } from "./camera.js" */
/** @import { Box, FloorPlan } from "./floor-plan.js" */
/** @import { Named, Placed } from "./glyphs.js" */
/** @import { Look } from "./scatter.js" */
/**
 * @typedef {{ size: number, zoom: number, clearance: number, sparesPoints?: boolean, pictures?: Pictures }} Manner
 * @typedef {object} Crowd a class, as far as it is in view
 * @property {number} k its place among the names
 * @property {number[]} rows a sample
 * @property {number} share of all the map's points
 */

const MOST_NAMES = 80;
/** The typeface's own, so that the lines of a name never touch. */
const LINE_HEIGHT = 1.3;
const DIRECTIONS = 16;
const MOST_RINGS = 24;
/** Rows of each class that stand for it, and how many of those are compared with each other. */
const POOL = 400;
const COMPARED = 48;
/** A name would sooner go this many pixels further than hide one point of a small map. */
const HIDING_COST = 35;
/** The shares of the canvas that names may take in all, and that they may take from pictures. */
const MOST_COVERED = 0.15;
const MOST_OVER_PICTURES = 0.025;
/** The share of the points in view that names may lie on. */
const MOST_HIDDEN = 0.12;
/** Of the points round a name that stands beside its class, this share are of that class. */
const LEAST_OWN = 0.8;
const MOST_JUDGED = 60;
/** The picture that stands for a region is this many times as wide as the others. */
const TYPICAL_SIZE = 1.25;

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

/**
 * Largest first.
 * @param {Projected} points
 * @param {Named} named
 * @returns {Crowd[]}
 */
function crowdsInView({ x, y, width, height }, named) {
  const { pools, shares } = sampleOf(named);
  return [...pools.keys()]
    .sort((a, b) => shares[b] - shares[a])
    .flatMap((k) => {
      const rows = pools[k].filter((i) => x[i] > 0 && x[i] < width && y[i] > 0 && y[i] < height);
      const isInView = rows.length > 0 && rows.length >= Math.min(8, pools[k].length / 2);
      return isInView ? { k, rows, share: (shares[k] * rows.length) / pools[k].length } : [];
    });
}

/**
 * Whether a reader would take a box to belong to one class.
 * @param {Box} box
 * @param {Crowd} own
 * @param {Crowd[]} crowds
 * @param {Projected} points
 * @param {number} near
 */
function isBeside([cx, cy, wide, tall], own, crowds, { x, y }, near) {
  /** @param {number} i */
  const squaredGap = (i) =>
    Math.max(0, Math.abs(x[i] - cx) - wide / 2) ** 2 +
    Math.max(0, Math.abs(y[i] - cy) - tall / 2) ** 2;
  if ((min(own.rows, squaredGap) ?? 0) > near ** 2) return false;
  /** @param {Crowd} crowd */
  function presence({ rows, share }) {
    const count = Math.min(rows.length, COMPARED);
    let sum = 0;
    for (let k = 0; k < count; k++) sum += 1 / (1 + squaredGap(rows[k]) / near ** 2) ** 3;
    return (share * sum) / count;
  }
  return presence(own) >= LEAST_OWN * crowds.reduce((sum, crowd) => sum + presence(crowd), 0);
}

/** It remembers where each name was, so that names keep still on a map that moves. */
export class NameLayout {
  /** @type {Map<string, { anchor: number, dx: number, dy: number }>} */
  #last = new Map();
  #isSorted = false;

  /**
   * Until the classes have places of their own, their names go along the top, as a key.
   * @param {Projected} points
   * @param {Look} look
   * @param {Named} named
   * @param {Manner} manner
   * @param {FloorPlan} floor
   * @returns {Placed[]}
   */
  place(points, look, named, manner, floor) {
    const { width, height } = points;
    const { size, zoom } = manner;
    if (named.names.length > MOST_NAMES) return [];
    const reach = (zoom * Math.min(width, height)) / 10;
    this.#isSorted = gatheredShare(points, named, reach) >= (this.#isSorted ? 0.3 : 0.5);
    const widthOf = ruler(`700 ${size}px ${look.theme.font}`);
    const crowds = crowdsInView(points, named);
    /** @param {Crowd} crowd */
    const nameOf = ({ k }) => inOwnDirection(named.names[k]).slice(0, 200);
    /** @param {Crowd} crowd */
    const inkOf = ({ rows }) => look.coloring.colors[look.coloring.of?.[rows[0]] ?? 0];
    if (!this.#isSorted) {
      const keyed = crowds.filter(nameOf).sort((a, b) => a.k - b.k);
      const names = keyed.map((crowd) => ({
        text: wrapWithin(nameOf(crowd), width / 2, widthOf, 1)[0],
        size,
        color: legibleColor(inkOf(crowd), look.theme),
        bold: true,
      }));
      return zoom > 1 ? [] : asKey(names, points, widthOf, floor);
    }

    let room = MOST_COVERED * width * height;
    let roomOverPictures = MOST_OVER_PICTURES * width * height;
    let mayHide = MOST_HIDDEN * floor.pointsIn([width / 2, height / 2, width, height]);
    const lit = new Set(Array.from(look.selection, (row) => named.of[row]));
    /** @type {(crowd: Crowd) => Placed[]} */
    const placeOne = (crowd) => {
      const name = nameOf(crowd);
      if (!name) {
        const row = named.typical?.[crowd.k];
        const isShown = row !== undefined && (!look.selection.size || look.selection.has(row));
        const area = (2 * manner.clearance * TYPICAL_SIZE) ** 2;
        if (!isShown || area > room) return [];
        room -= area;
        return typicalPicture(row, inkOf(crowd), points, manner, floor);
      }
      // Among pictures of digits, a bare "7" would pass for one of them.
      // Two Korean or Chinese letters are a word, and too wide for a badge.
      const isShort = /^(.|[ -~]{2})$/.test(name);
      const isBadge = isShort && !!manner.pictures;
      const own = isShort ? 1.3 * size : size;
      const longestWord = Math.min(width / 2, Math.max(...name.split(" ").map(widthOf)));
      // A name that nearly fits one line gets it, so that no short word stands alone.
      const fitsOneLine = widthOf(name) <= Math.min(10 * size, width / 3);
      const lineWidth = Math.max((fitsOneLine ? 10 : 8) * size, longestWord);
      const lines = wrapWithin(name, lineWidth, widthOf, 4);
      const tall = LINE_HEIGHT * own * lines.length + 4;
      const wide = isBadge ? tall : (Math.max(...lines.map(widthOf)) * own) / size + 8;
      if (wide * tall > room) return [];
      const box = this.#findRoom(name, [wide, tall], crowd, crowds, points, manner, floor);
      if (!box) return [];
      const hidden = floor.pointsIn(box);
      if (hidden > (manner.sparesPoints ? 0 : Math.max(1, mayHide))) return [];
      if (manner.pictures && !isBadge && hidden > 1) {
        if (wide * tall > roomOverPictures) return [];
        roomOverPictures -= wide * tall;
      }
      room -= wide * tall;
      mayHide -= hidden;
      const isLit = !lit.size || lit.has(crowd.k);
      floor.take(box);
      return lines.map((text, line) => ({
        text,
        x: box[0],
        y: box[1] + LINE_HEIGHT * own * (line - (lines.length - 1) / 2),
        size: own,
        color: isLit ? legibleColor(inkOf(crowd), look.theme) : look.theme.edge,
        bold: true,
        badgeRadius: isBadge ? tall / 2 - 1 : 0,
      }));
    };
    return crowds.flatMap(placeOne);
  }

  /**
   * The free box that hides fewest points, of those that are on the thick of a class or plainly
   * beside it.
   * @param {string} name
   * @param {number[]} extent
   * @param {Crowd} crowd
   * @param {Crowd[]} crowds
   * @param {Projected} points
   * @param {Manner} manner
   * @param {FloorPlan} floor
   */
  #findRoom(name, [wide, tall], crowd, crowds, points, { size, zoom, clearance }, floor) {
    const { x, y, width, height } = points;
    const reach = (zoom * Math.min(width, height)) / 10;
    const density = densityWithin(points, reach);
    const last = this.#last.get(name);
    const compared = crowd.rows.slice(0, COMPARED);
    const anchor =
      greatest(compared, (i) => density(i, compared) * (i === last?.anchor ? 1.3 : 1)) ?? 0;
    const radius = quantile(compared, 0.9, (i) => Math.hypot(x[i] - x[anchor], y[i] - y[anchor]));
    const near = 0.8 * size + clearance;
    const farthest = Math.min(radius ?? 0, 2 * reach) + near;
    const perPoint = HIDING_COST * Math.min(1, 2000 / x.length);

    /** @type {(dx: number, dy: number, ease?: number) => { box: Box, isOn: boolean, cost: number }} */
    const candidate = (dx, dy, ease = 1) => {
      const cx = x[anchor] + dx;
      const cy = y[anchor] + dy;
      const gap = Math.hypot(
        Math.max(0, Math.abs(dx) - wide / 2),
        Math.max(0, Math.abs(dy) - tall / 2),
      );
      const hidden = floor.pointsIn([cx, cy, wide + 2 * clearance, tall + 2 * clearance]);
      const cost = ease * (gap + 0.3 * Math.hypot(dx, dy) + perPoint * hidden + size);
      const isOn = Math.abs(dx) <= wide / 4 && Math.abs(dy) <= 0.6 * tall;
      return { box: [cx, cy, wide, tall], isOn, cost };
    };
    const all = [candidate(0, 0), ...(last ? [candidate(last.dx, last.dy, 0.6)] : [])];
    const rings = Math.min(MOST_RINGS, Math.ceil((2.5 * farthest) / size));
    for (let ring = -1; ring <= rings; ring++) {
      const gap = (Math.max(0, ring) * farthest) / rings;
      const out = ring < 0 ? 0.24 : 0.5;
      for (let k = 0; k < DIRECTIONS; k++) {
        const turn = 2 * Math.PI * (k / DIRECTIONS - 0.25);
        all.push(
          candidate((gap + out * wide) * Math.cos(turn), (gap + out * tall) * Math.sin(turn)),
        );
      }
    }
    let judged = 0;
    const best = all
      .filter(({ box: [cx, cy] }) => floor.pointsIn([cx, cy, wide + 1.5 * near, tall + 1.5 * near]))
      .sort((a, b) => a.cost - b.cost)
      .find(
        ({ box, isOn }) =>
          (isOn || judged < MOST_JUDGED) &&
          floor.isFree(box) &&
          (isOn || (++judged && isBeside(box, crowd, crowds, points, near))),
      );
    if (best)
      this.#last.set(name, { anchor, dx: best.box[0] - x[anchor], dy: best.box[1] - y[anchor] });
    return best?.box;
  }
}

/**
 * A region's picture at its own point, larger than the others and framed in the region's colour.
 * @param {number} row
 * @param {string} color
 * @param {Projected} points
 * @param {Manner} manner
 * @param {FloorPlan} floor
 * @returns {Placed[]}
 */
function typicalPicture(row, color, { x, y, width, height }, { pictures, clearance }, floor) {
  const size = Math.round(2 * clearance * TYPICAL_SIZE);
  const border = Math.max(3, Math.round(size / 14));
  const outer = size + 2 * border + 2;
  if (!pictures || !floor.isOpenAt(x[row], y[row])) return [];
  /** @type {(at: number, side: number) => number} */
  const inside = (at, side) => Math.max(outer / 2 + 1, Math.min(side - outer / 2 - 1, at));
  /** @type {Box} */
  const box = [inside(x[row], width), inside(y[row], height), outer, outer];
  if (!floor.isFree(box)) return [];
  floor.take(box);
  return [{ pictures, row, x: box[0], y: box[1], size, color, border }];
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
