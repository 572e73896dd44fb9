/**
 * Names by which a gallery set, or a table whose rows have no ids, is known again in any visit.
 * A table's is made of a sample of its values, so it is never the table's id.
 */
import { DATA_SETS } from "#catalogue";
import { spreadSample } from "../math/sample.js";
import { defaultsFor, galleryOptions } from "./settings.js";

/** @import { Frame, OwnData, Recipe } from "./recipe.js" */

const SAMPLED_VALUES = 500;
const SAMPLED_ROWS = 20;
/** Two tables are versions of one if this many of their sampled rows are equal. */
const ALIKE_ROWS = 16;

/** @param {ArrayLike<number>} words */
function hashOf(words) {
  let hash = 0;
  for (let k = 0; k < words.length; k++) hash = (Math.imul(hash, 31) + words[k]) | 0;
  return hash;
}

/** @param {ArrayLike<number>} values */
const bitsOf = (values) => new Int32Array(Float32Array.from(values).buffer);

/**
 * The size of a matrix, and a hash of some of its values.
 * @param {number} points
 * @param {ArrayLike<number>} values
 */
export function matrixKey(points, values) {
  const some = spreadSample(values.length, SAMPLED_VALUES).map((i) => values[i]);
  return [points, values.length, hashOf(bitsOf(some))].join();
}

/** A hash for each of some rows, so that a corrected file can be told from another. @param {OwnData} own */
function rowsKey({ points, features, fileValues = features, columns }) {
  const width = fileValues.length / points;
  const hashes = spreadSample(points, SAMPLED_ROWS).map((row) => {
    const values = fileValues.subarray(row * width, (row + 1) * width);
    // A published table has no features, and is known by its labels.
    const labels = width ? "" : columns.map((column) => column.values[row]).join();
    return hashOf([...bitsOf(values), ...new TextEncoder().encode(labels)]);
  });
  return `${matrixKey(points, fileValues)} ${hashes.map((hash) => hash.toString(36))}`;
}

/**
 * Equal for the same rows of data, however they are prepared.
 * @param {{ settings?: Recipe["settings"], own?: OwnData | null }} recipe
 */
export function dataKey({ settings, own }) {
  if (own) return rowsKey(own);
  return settings ? [settings.data, ...Object.values(galleryOptions(settings))].join() : "";
}

/** The settings that make the gallery set with a key, if it is one's. @param {string} key */
export function gallerySettingsOf(key) {
  const [data, ...values] = key.split(",");
  if (!DATA_SETS[data]) return undefined;
  const names = Object.keys(galleryOptions(defaultsFor(data)));
  return { data, ...Object.fromEntries(names.map((name, k) => [name, values[k]])) };
}

/**
 * Whether two keys are of one table, with a few values corrected.
 * @param {string} a
 * @param {string} b
 */
export function areVersions(a, b) {
  const [matrix, rows = ""] = a.split(" ");
  const [otherMatrix, otherRows = ""] = b.split(" ");
  if (matrix === otherMatrix) return true;
  const hashes = rows.split(",");
  const others = otherRows.split(",");
  const isSameSize = String(matrix.split(",", 2)) === String(otherMatrix.split(",", 2));
  const equal = new Set(hashes.filter((hash, k) => hash === others[k])).size;
  return isSameSize && equal >= (ALIKE_ROWS / SAMPLED_ROWS) * hashes.length && !!rows;
}

/**
 * The frame of the whole data, of which one may show a part.
 * @param {Frame} frame
 * @returns {Frame}
 */
export const wholeOf = (frame) => (frame.own?.whole ? wholeOf(frame.own.whole.frame) : frame);
