/** Sentences that the user has typed. Each is held beside its nearest point, in any map of its data. */
import { deviation, range } from "d3-array";

/**
 * @typedef {object} Sentence
 * @property {string} text
 * @property {Int32Array} rows the points that are nearest to it in the data, the nearest first
 * @property {number[]} offset from the nearest, in units of the map's spread
 * @property {Sentence} [whole] what it is in the file's own rows
 */

/** @param {Float32Array} positions */
const spreadOf = (positions) => deviation(positions) || 1;

/**
 * @param {string} text
 * @param {{ position: number[], nearest: number[] }} placed
 * @param {Float32Array} positions of the map that it was placed on
 * @returns {Sentence}
 */
export function placedSentence(text, { position, nearest }, positions) {
  const spread = spreadOf(positions);
  const first = nearest[0] * position.length;
  const offset = position.map((value, axis) => (value - positions[first + axis]) / spread);
  return { text, rows: Int32Array.from(nearest), offset };
}

/**
 * Each one's offset from its nearest point, in a map's own units.
 * @param {Sentence[]} sentences
 * @param {Float32Array} positions
 * @param {number} dims
 */
export function offsetsIn(sentences, positions, dims) {
  const spread = sentences.length && spreadOf(positions);
  return sentences.map(({ offset }) => range(dims).map((axis) => spread * (offset[axis] ?? 0)));
}
