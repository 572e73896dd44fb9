/** Pieces of texts in batches, and the texts' vectors from those of the batches. */

/**
 * @typedef {object} Batch
 * @property {Int32Array} ids the tokens of its pieces, which are of one length
 * @property {number[][]} rows for each piece, the texts that have it
 */

/** Each run unpacks the weights again, which costs as much as seven tokens. */
const BATCH_TOKENS = 192;

/**
 * A quantised model rounds by the range of a whole batch. So the batches depend on the texts alone,
 * and a piece that recurs is read once, to give equal texts equal vectors.
 * @param {number[][][]} texts each as its pieces
 * @returns {Batch[]} the longest pieces first
 */
export function batchesOf(texts) {
  /** @type {Map<string, { ids: number[], rows: number[] }>} */
  const distinct = new Map();
  for (const [row, pieces] of texts.entries()) {
    for (const ids of pieces) {
      const piece = distinct.get(String(ids)) ?? { ids, rows: [] };
      piece.rows.push(row);
      distinct.set(String(ids), piece);
    }
  }
  /** @type {{ ids: number[], rows: number[][] }[]} */
  const batches = [];
  for (const { ids, rows } of [...distinct.values()].sort((a, b) => b.ids.length - a.ids.length)) {
    const last = batches.at(-1);
    const isAlike = last && last.ids.length === ids.length * last.rows.length;
    if (isAlike && last.ids.length + ids.length <= BATCH_TOKENS) {
      last.ids.push(...ids);
      last.rows.push(rows);
    } else batches.push({ ids: [...ids], rows: [rows] });
  }
  return batches.map(({ ids, rows }) => ({ ids: Int32Array.from(ids), rows }));
}

/** @param {Float32Array} vector is changed in place */
export function toUnitLength(vector) {
  let squares = 0;
  for (let j = 0; j < vector.length; j++) squares += vector[j] ** 2;
  const length = Math.sqrt(squares) || 1;
  for (let j = 0; j < vector.length; j++) vector[j] /= length;
  return vector;
}

/**
 * Each text's vector is the mean of its pieces' vectors, weighted by tokens, at unit length.
 * @param {number} count of texts
 * @param {Batch[]} batches
 * @param {Float32Array[][]} vectors of each batch's pieces
 */
export function featuresOf(count, batches, vectors) {
  const width = vectors[0][0].length;
  const features = new Float32Array(count * width);
  for (const [b, { ids, rows }] of batches.entries()) {
    const tokens = ids.length / rows.length;
    for (const [k, vector] of vectors[b].entries())
      for (const row of rows[k])
        for (let j = 0; j < width; j++) features[row * width + j] += tokens * vector[j];
  }
  for (let row = 0; row < count; row++)
    toUnitLength(features.subarray(row * width, (row + 1) * width));
  return features;
}
