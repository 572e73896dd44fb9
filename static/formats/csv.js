import { range } from "d3-array";
import { csvFormatRows } from "d3-dsv";
import { cellText, rowNumber } from "../model/labels.js";
import { offsetsIn } from "../model/sentences.js";

/** @import { Column } from "#protocol" */

const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** An apostrophe keeps a spreadsheet from running a label as a formula. @param {string} text */
const asText = (text) =>
  /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;

/** Nine give a float32 back exactly. @param {number} x */
const digits = (x) => String(+x.toPrecision(9));

/**
 * Coordinates, labels and row numbers. Typed sentences come last, with no row number.
 * @param {import("../model/recipe.js").Frame} frame
 * @param {number} map
 * @param {Column[]} columns
 * @param {object} [options]
 * @param {Iterable<number>} [options.points] all, if none are given
 * @param {import("../model/sentences.js").Sentence[]} [options.sentences]
 */
export function mapToCsv(
  { maps, settings: { dims }, data },
  map,
  columns,
  { points = range(data.points), sentences = [] } = {},
) {
  /**
   * @param {string} name
   * @returns {string}
   */
  const unused = (name) =>
    columns.some((column) => column.name === name) ? unused(`map_${name}`) : name;
  const axes = ["x", "y", "z"].slice(0, dims).map(unused);
  const { positions } = maps[map];
  /** @param {number} point */
  const placeOf = (point) => Array.from(positions.subarray(point * dims, (point + 1) * dims));
  const rows = Array.from(points, (i) => [
    ...placeOf(i).map(digits),
    ...columns.map((column) => cellText(column, i)),
    String(rowNumber(data, i)),
  ]);
  const texts = columns.find(({ role }) => role === "text");
  const typed = offsetsIn(sentences, positions, dims).map((offset, k) => [
    ...placeOf(sentences[k].rows[0]).map((x, axis) => digits(x + offset[axis])),
    ...columns.map((column) => (column === (texts ?? columns[0]) ? sentences[k].text : "")),
    "",
  ]);
  return textToCsv([
    [...axes, ...columns.map(({ name }) => name), unused("row")],
    ...rows,
    ...typed,
  ]);
}

/**
 * The features alone, as NumPy's `loadtxt` reads them.
 * @param {import("../model/recipe.js").OwnData} own
 */
export function featuresToCsv({ features, points }) {
  const width = features.length / points;
  const lines = range(points).map((i) => `${features.subarray(i * width, (i + 1) * width)}\n`);
  return new Blob(lines, { type: "text/csv" });
}

/** @param {string[][]} rows */
export function textToCsv(rows) {
  const text = csvFormatRows(rows.map((row) => row.map(asText)));
  // Excel reads UTF-8 only after a byte-order mark, which other readers dislike.
  const mark = /[\u0080-\uffff]/.test(text) ? "\ufeff" : "";
  return new Blob([mark, text, "\n"], { type: "text/csv" });
}
