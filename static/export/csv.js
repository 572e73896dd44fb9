import { csvFormatRows } from "d3-dsv";
import { labelText } from "../model/state/labels.js";

/** @import { Column } from "../engine/operations.js" */

const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** An apostrophe keeps a spreadsheet from running a label as a formula. @param {string} text */
const asText = (text) =>
  /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) && !PLAIN_NUMBER.test(text) ? `'${text}` : text;

/** @param {Float32Array} positions @param {number} dims @param {Column[]} columns */
export function mapToCsv(positions, dims, columns) {
  const axes = ["x", "y", "z"].slice(0, dims).map((axis) => {
    let name = axis;
    while (columns.some((column) => column.name === name)) name = `map_${name}`;
    return name;
  });
  const rows = Array.from({ length: positions.length / dims }, (_, i) => [
    ...Array.from(positions.subarray(i * dims, (i + 1) * dims), (x) => String(+x.toPrecision(9))),
    ...columns.map(({ values }) => labelText(values[i])),
  ]);
  return textToCsv([[...axes, ...columns.map(({ name }) => name)], ...rows]);
}

/** @param {string[][]} rows */
export function textToCsv(rows) {
  const text = csvFormatRows(rows.map((row) => row.map(asText)));
  // Excel reads UTF-8 only after a byte-order mark, which other readers dislike.
  const mark = /[\u0080-\uffff]/.test(text) ? "\ufeff" : "";
  return new Blob([mark, text, "\n"], { type: "text/csv" });
}
