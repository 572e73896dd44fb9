/** What a caption can say of a map, measured from its positions alone. */
import { extent, median, minIndex, range } from "d3-array";
import { spreadOrder } from "../math/sample.js";

/** @import { Classes } from "./labels.js" */

export const NEAREST = 10;
const JUDGED_POINTS = 600;
const SEARCHED_POINTS = 5000;
/** A sample of a larger map would miss its small islands. */
const COUNTED_POINTS = 2000;
/** As shares of the map's width: the widest gap inside an island, and the narrowest between two. */
const WIDEST_CRACK = 0.06;
const NARROWEST_SEA = 0.07;
/** A gap of more than this many usual ones is a crack that the eye sees. */
const UNSEEN_GAPS = 3;
/** How many times wider the seas must be than the gaps inside islands, if those are unseen or seen. */
const OVER_UNSEEN = 3;
const OVER_SEEN = 12;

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
 * @param {ArrayLike<number>} rows
 * @param {number} i
 * @param {(i: number, j: number) => number} between
 */
function nearestAmong(rows, i, between) {
  const nearest = new Int32Array(NEAREST);
  const gaps = new Float64Array(NEAREST).fill(Number.POSITIVE_INFINITY);
  for (let k = 0; k < rows.length; k++) {
    const gap = between(i, rows[k]);
    if (gap >= gaps[NEAREST - 1] || rows[k] === i) continue;
    let place = NEAREST - 1;
    for (; place > 0 && gaps[place - 1] > gap; place--) {
      gaps[place] = gaps[place - 1];
      nearest[place] = nearest[place - 1];
    }
    gaps[place] = gap;
    nearest[place] = rows[k];
  }
  return nearest.subarray(0, rows.length - 1);
}

/**
 * The share of a point's nearest on the map that are of its class, what that would be by chance,
 * and the two classes that mix most. Points with no class are left out. A large map is judged on a sample.
 * @param {Float32Array} positions
 * @param {Classes} classes
 */
export function classShare(positions, { of, names }) {
  const between = squaredDistance(positions, positions.length / of.length);
  const rows = spreadOrder(of.length)
    .filter((i) => of[i] >= 0)
    .subarray(0, SEARCHED_POINTS);
  const pairs = new Float64Array(names.length ** 2);
  let all = 0;
  let same = 0;
  for (const i of rows.subarray(0, JUDGED_POINTS)) {
    for (const j of nearestAmong(rows, i, between)) {
      const other = of[j];
      all++;
      if (other === of[i]) same++;
      else pairs[Math.min(of[i], other) * names.length + Math.max(of[i], other)]++;
    }
  }
  const most = pairs.indexOf(pairs.reduce((a, b) => Math.max(a, b)));
  const mixed = [Math.floor(most / names.length), most % names.length].map((k) => names[k]);
  const sizes = names.map(() => 0);
  for (const i of rows) sizes[of[i]]++;
  const chance = sizes.reduce((sum, size) => sum + (size / rows.length) ** 2, 0);
  const isWorthTelling = names.length > 2 && pairs[most] > 0.005 * all;
  return { share: same / all, chance, mixed: isWorthTelling ? mixed : [] };
}

/**
 * The links of a flat map's minimum spanning tree, by Prim's algorithm.
 * @param {Float32Array} positions
 */
function spanningTree(positions) {
  const between = squaredDistance(positions, 2);
  const outside = range(1, positions.length / 2).map((to) => ({
    from: 0,
    to,
    squared: between(0, to),
  }));
  const links = [];
  while (outside.length) {
    const [link] = outside.splice(
      minIndex(outside, ({ squared }) => squared),
      1,
    );
    links.push({ ...link, length: Math.sqrt(link.squared) });
    for (const other of outside) {
      const squared = between(link.to, other.to);
      if (squared >= other.squared) continue;
      other.from = link.to;
      other.squared = squared;
    }
  }
  return links;
}

/**
 * How many separate pieces the eye sees, or null if people could disagree. That is so unless the
 * gaps are of two plainly different sizes: seas between islands, and far smaller ones inside them.
 * @param {Float32Array} positions
 * @param {number} dims
 */
export function islandCount(positions, dims) {
  // What a solid map shows depends on how it is turned.
  if (dims !== 2 || positions.length > 2 * COUNTED_POINTS) return null;
  const links = spanningTree(positions).sort((a, b) => a.length - b.length);
  const width = Math.max(
    ...[0, 1].map((axis) => {
      const [low = 0, high = 0] = extent(positions.filter((_, k) => k % 2 === axis));
      return high - low;
    }),
  );
  // A point's shortest link is no gap between pieces, so a stray point is no island.
  const linked = new Set();
  const gaps = [];
  for (const { from, to, length } of links) {
    if (linked.has(from) && linked.has(to)) gaps.push(length);
    linked.add(from).add(to);
  }
  const seas = gaps.filter((gap) => gap > WIDEST_CRACK * width);
  const usual = median(links, ({ length }) => length) ?? 0;
  const crack = Math.max(usual, gaps[gaps.length - seas.length - 1] ?? 0);
  const isSeen = crack > UNSEEN_GAPS * usual;
  if (!seas.length) return isSeen ? null : 1;
  const least = Math.max(NARROWEST_SEA * width, crack * (isSeen ? OVER_SEEN : OVER_UNSEEN));
  return seas[0] >= least ? seas.length + 1 : null;
}
