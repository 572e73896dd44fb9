/** What a caption can say of a map, measured from its positions alone. */
import { extent, median } from "d3-array";
import { spreadOrder } from "../math/sample.js";

/** @import { Classes } from "./labels.js" */

export const NEAREST = 10;
const JUDGED_POINTS = 600;
const SEARCHED_POINTS = 5000;
/** Two points are of one island within this share of the map's width, or this many typical gaps. */
const ISLAND_REACH = 0.04;
const TYPICAL_GAPS = 3;

/**
 * @param {Float32Array} positions
 * @param {number} dims
 * @returns {(i: number, j: number) => number}
 */
const squaredDistance = (positions, dims) => (i, j) => {
  let sum = 0;
  for (let k = 0; k < dims; k++) sum += (positions[i * dims + k] - positions[j * dims + k]) ** 2;
  return sum;
};

/**
 * The share of a point's nearest on the map that are of its class, and the two classes that mix
 * most. A large map is judged on a sample.
 * @param {Float32Array} positions
 * @param {Classes} classes
 */
export function classShare(positions, { of, names }) {
  const between = squaredDistance(positions, positions.length / of.length);
  const rows = spreadOrder(of.length).subarray(0, SEARCHED_POINTS);
  const pairs = new Float64Array(names.length ** 2);
  let all = 0;
  let same = 0;
  for (const i of rows.subarray(0, JUDGED_POINTS)) {
    /** @type {number[][]} */
    const nearest = [];
    for (const j of rows) {
      const gap = between(i, j);
      if (i === j || gap >= nearest[NEAREST - 1]?.[0]) continue;
      nearest[Math.min(nearest.length, NEAREST - 1)] = [gap, of[j]];
      nearest.sort(([a], [b]) => a - b);
    }
    for (const [, other] of nearest) {
      all++;
      if (other === of[i]) same++;
      else pairs[Math.min(of[i], other) * names.length + Math.max(of[i], other)]++;
    }
  }
  const most = pairs.indexOf(pairs.reduce((a, b) => Math.max(a, b)));
  const mixed = [Math.floor(most / names.length), most % names.length].map((k) => names[k]);
  return { share: same / all, mixed: pairs[most] > 0.005 * all ? mixed : [] };
}

/**
 * How many separate pieces the eye sees. Stray points don't count.
 * @param {Float32Array} positions
 * @param {number} dims
 */
export function islandCount(positions, dims) {
  const between = squaredDistance(positions, dims);
  const rows = [...spreadOrder(positions.length / dims).subarray(0, JUDGED_POINTS)];
  const sides = [0, 1].map((axis) => {
    const [low = 0, high = 0] = extent(rows, (i) => positions[i * dims + axis]);
    return high - low;
  });
  const gap = median(rows, (i) => Math.min(...rows.map((j) => (i === j ? 1e30 : between(i, j)))));
  const reach = Math.max((ISLAND_REACH * Math.max(...sides)) ** 2, TYPICAL_GAPS ** 2 * (gap ?? 0));
  const left = new Set(rows);
  let count = 0;
  for (const first of left) {
    const island = [first];
    left.delete(first);
    for (const i of island)
      for (const j of left) if (between(i, j) <= reach && left.delete(j)) island.push(j);
    if (island.length > Math.max(2, rows.length / 100)) count++;
  }
  return Math.max(1, count);
}
