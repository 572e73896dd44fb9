/** Regions to read a map by, at two levels. Python finds them, and the user may rename them. */
import { say } from "../locales/say.js";
import { regionColorOrder } from "../plot/region-colors.js";
import { unusedName } from "./groups.js";

/** @import { Column } from "#protocol" */
/** @import { Group } from "./groups.js" */
/** @import { Data } from "./recipe.js" */
/** @typedef {import("#protocol").RegionLevel} Level a name is empty where nothing marks its region */

export const REGION_COLUMN = "region";
/** A region takes the name of a group with which it shares this much of their rows. */
const LEAST_OVERLAP = 0.6;

/**
 * The region that some rows are, or −1.
 * @param {Level} level
 * @param {Int32Array} rows
 */
export function regionOf({ names, of }, rows) {
  const sizes = names.map(() => 0);
  for (const k of of) sizes[k]++;
  const shared = names.map(() => 0);
  for (const row of rows) shared[of[row]]++;
  return shared.findIndex((n, k) => n > LEAST_OVERLAP * (sizes[k] + rows.length - n));
}

/**
 * The names to show: the user's own, where they have given one. Photos speak for themselves.
 * @param {Level} level
 * @param {readonly Group[]} groups
 * @param {boolean} mayBeBlank
 * @returns {Level}
 */
export function withNames(level, groups, mayBeBlank) {
  const given = [...level.names];
  // The latest name that was given to a region is the first of the groups.
  for (const { name, rows } of groups.toReversed()) {
    const k = regionOf(level, rows);
    if (k >= 0) given[k] = name;
  }
  /** @type {string[]} */
  const names = [];
  for (const [k, name] of given.entries())
    names.push(name ? unusedName(name, names) : mayBeBlank ? "" : numbered(k));
  return { ...level, names };
}

/** @param {number} k */
const numbered = (k) => say("regions.numbered", { number: k + 1 });

/**
 * Largest first, so a region keeps its colour under any name.
 * @param {Level} level
 * @param {Float32Array} positions of the map that they were found on
 * @returns {import("./labels.js").Classes}
 */
export function regionClasses({ names, of }, positions) {
  const counts = names.map(() => 0);
  for (const k of of) counts[k]++;
  return {
    names: names.map((name, k) => name || numbered(k)),
    counts,
    of,
    colorOrder: regionColorOrder(positions, of, names.length),
  };
}

/**
 * @param {Data} data
 * @param {Level} level
 * @returns {Column}
 */
export function regionColumn({ columns, featureNames = [] }, { names, of }) {
  const shown = names.map((name, k) => name || numbered(k));
  const taken = [...columns.map(({ name }) => name), ...featureNames];
  const values = Array.from(of, (k) => shown[k]);
  return { name: unusedName(REGION_COLUMN, taken), role: "region", isPublic: true, values };
}
