import { range } from "d3-array";
import { csvFormatRows } from "d3-dsv";
import { cellText, rowNumber } from "../../model/labels.js";

/** @import { Column } from "#protocol" */

const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** An apostrophe keeps a spreadsheet from running a label as a formula. @param {string} text */
const asText = (text) =>
  /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;

/**
 * Coordinates, labels and row numbers.
 * @param {import("../../model/recipe.js").Frame} frame
 * @param {number} map
 * @param {Column[]} columns
 * @param {Iterable<number>} [points] all, if none are given
 */
export function mapToCsv(
  { maps, settings: { dims }, data },
  map,
  columns,
  points = range(data.points),
) {
  /**
   * @param {string} name
   * @returns {string}
   */
  const unused = (name) =>
    columns.some((column) => column.name === name) ? unused(`map_${name}`) : name;
  const axes = ["x", "y", "z"].slice(0, dims).map(unused);
  const rows = Array.from(points, (i) => [
    ...Array.from(maps[map].positions.subarray(i * dims, (i + 1) * dims), (x) =>
      String(+x.toPrecision(9)),
    ),
    ...columns.map((column) => cellText(column, i)),
    String(rowNumber(data, i)),
  ]);
  return textToCsv([[...axes, ...columns.map(({ name }) => name), unused("row")], ...rows]);
}

/**
 * The features alone, as NumPy's `loadtxt` reads them.
 * @param {import("../../model/recipe.js").OwnData} own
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
