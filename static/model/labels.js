/** The columns that colour a map. t-SNE never sees them. */

import { greatest } from "d3-array";
import { say, spoken } from "../locales/say.js";
import { spreadSample } from "../math/sample.js";

/** @import { Column } from "#protocol" */
/** @import { Data } from "./recipe.js" */
/** @typedef {{ names: string[], counts: number[], of: Int32Array, colorOrder?: number[] }} Classes */

const MAX_CLASSES = 200;
export const NO_COLOR = "none";
/** Ends the `color` setting to take a column the other way: numbers as classes, or the reverse. */
export const FLIP = ":flip";
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** @param {Column} column */
export const isNumeric = (column) => !Array.isArray(column.values);
/** @param {Column} column */
const distinctCount = (column) => new Set(/** @type {Iterable<unknown>} */ (column.values)).size;
/** @param {string | number} value */
export const labelText = (value) => (Number.isNaN(value) ? "" : String(value));

/**
 * A label as its file has it.
 * @param {Column} column
 * @param {number} point
 */
export const cellText = ({ values, texts }, point) => texts?.[point] ?? labelText(values[point]);

/**
 * The same, without the digits that only rounding has made.
 * @param {Column} column
 * @param {number} point
 */
export function shownText(column, point) {
  const value = column.values[point];
  const isFraction = typeof value === "number" && value % 1 && !column.texts;
  return isFraction ? String(+value.toPrecision(7)) : cellText(column, point);
}

/**
 * A point's row in its file, from 1.
 * @param {Pick<Data, "sourceRows"> | null} data
 * @param {number} point
 */
export const rowNumber = (data, point) => (data?.sourceRows?.[point] ?? point) + 1;

/** The texts that are drawn as the points, if the data has them. @param {Pick<Data, "columns">} data */
export const textsOf = ({ columns }) =>
  /** @type {string[] | undefined} */ (columns.find(({ role }) => role === "text")?.values);

/** The column of text that tells most points apart. @param {Column[]} columns */
export const namingColumn = (columns) =>
  greatest(
    columns.filter((column) => !isNumeric(column) && column.role !== "feature"),
    // Of ids and sentences, which are both distinct, the sentences say more.
    (column) =>
      (column.isLink ? 0 : distinctCount(column)) *
      (column.role === "text" || hasProse(column) ? 100 : 1),
  ) ?? null;

/** Whether it has many different texts of several words. @param {Column} column */
export function hasProse({ values }) {
  const sample = spreadSample(values.length, 100).map((i) => String(values[i]));
  const wordy = new Set(sample.filter((text) => /\S+\s+\S+\s+\S|\p{Script=Han}.{5}/u.test(text)));
  return wordy.size > sample.length / 3;
}

/**
 * The column read the other way, if it can be.
 * @param {Column} column
 * @returns {Column | null}
 */
export function flipped(column) {
  const { name, values, role, isPublic } = column;
  if (!Array.isArray(values))
    return distinctCount(column) <= MAX_CLASSES
      ? { name, role, isPublic, values: Array.from(values, (_, i) => cellText(column, i)) }
      : null;
  const numbers = Float64Array.from(values, (text) => (text === "" ? Number.NaN : Number(text)));
  return values.every((text, i) => text === "" || Number.isFinite(numbers[i]))
    ? { name, role, isPublic, values: numbers }
    : null;
}

/**
 * A feature, as a column to colour by.
 * @param {Data | null} data
 * @param {string} color
 * @returns {Column[]}
 */
export function featureColumns(data, color) {
  const j = data?.featureNames?.findIndex((name) => color === name || color === name + FLIP) ?? -1;
  if (!data?.features?.length || !data.featureNames || j < 0) return [];
  const { features, fileValues = features, points, dimensions } = data;
  const values = new Float64Array(points).map((_, i) => fileValues[i * dimensions + j]);
  return [{ name: data.featureNames[j], values, role: "feature", isPublic: false }];
}

/**
 * The named column, or else the one that Python chose, or else what was drawn on the map.
 * @param {Column[]} all
 * @param {string} color
 */
export function chooseColumn(all, color) {
  const named = all.find(({ name }) => name === color || name + FLIP === color);
  if (named) return named.name === color ? named : (flipped(named) ?? named);
  if (color === NO_COLOR) return null;
  /** @param {Column["role"]} wanted */
  const withRole = (wanted) => all.find(({ role }) => role === wanted);
  return withRole("class") ?? withRole("region") ?? withRole("group") ?? null;
}

/**
 * Past the limit, the rarest classes are merged.
 * @param {Pick<Column, "values" | "levels"> | null} column
 * @returns {Classes | null}
 */
export function toClasses(column) {
  if (!column || !Array.isArray(column.values)) return null;
  /** @type {Map<string, number>} */
  const counts = new Map(column.levels?.map((name) => [name, 0]));
  for (const value of column.values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const kept = [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_CLASSES)
    .sort((a, b) => byName(a[0], b[0]));
  const index = new Map(kept.map(([name], i) => [name, i]));
  const rest = column.values.length - kept.reduce((sum, [, count]) => sum + count, 0);
  if (rest) kept.push([say("legend.others", { count: counts.size - kept.length }), rest]);
  return {
    names: kept.map(([name]) => name),
    counts: kept.map(([, count]) => count),
    of: Int32Array.from(column.values, (value) => index.get(value) ?? MAX_CLASSES),
  };
}

/**
 * A gallery set's classes are in the reader's language, where they are ordinary words.
 * @param {string} name
 */
export function classTitle(name) {
  const code = `class.${name.toLowerCase().replaceAll(/\W+/g, "_")}`;
  return code in spoken.value.catalogue ? say(code) : name;
}

/**
 * The classes that a map can be judged by, or null if there are not two. A point that has no name,
 * or one of the rarest, is of class −1.
 * @param {Classes | null} classes
 * @returns {Classes | null}
 */
export function namedClasses(classes) {
  if (!classes) return null;
  const { names, counts, of } = classes;
  const kept = [...names.keys()].filter((k) => names[k] && counts[k] && k < MAX_CLASSES);
  if (kept.length < 2) return null;
  const places = names.map((_, k) => kept.indexOf(k));
  return {
    names: kept.map((k) => names[k]),
    counts: kept.map((k) => counts[k]),
    of: of.map((k) => places[k]),
  };
}

/**
 * Each point's class in a column, or −1 where it is blank.
 * @param {Column[]} columns
 * @param {string} name
 */
export function classesToSupervise(columns, name) {
  const column = columns.find((each) => each.name === name);
  if (!column) throw new Error(say("files.no_column", { name }));
  const classes = toClasses(isNumeric(column) ? flipped(column) : column);
  if (!classes) throw new Error(say("supervise.no_classes", { name }));
  return classes.of.map((k) => (classes.names[k] === "" ? -1 : k));
}

const RATIO_SAMPLE = 300;

/**
 * Mean distance between points of different classes, over that within a class.
 * Large maps use a fixed sample.
 * @param {Float32Array} positions
 * @param {Classes} classes
 */
export function separation(positions, classes) {
  const n = classes.of.length;
  const dims = positions.length / n;
  const rows = spreadSample(n, RATIO_SAMPLE).filter((i) => classes.of[i] >= 0);
  const sums = new Float64Array(2);
  const counts = new Float64Array(2);
  for (let a = 1; a < rows.length; a++) {
    for (let b = 0; b < a; b++) {
      let squared = 0;
      for (let axis = 0; axis < dims; axis++) {
        const gap = positions[rows[a] * dims + axis] - positions[rows[b] * dims + axis];
        squared += gap * gap;
      }
      const same = classes.of[rows[a]] === classes.of[rows[b]] ? 1 : 0;
      sums[same] += Math.sqrt(squared);
      counts[same]++;
    }
  }
  const ratio = sums[0] / counts[0] / (sums[1] / counts[1]);
  return Number.isFinite(ratio) ? ratio : null;
}
