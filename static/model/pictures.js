/** The small square pictures that some data has for its points. */

/** @import { Pictures } from "#protocol" */

/** Values in one picture. @param {Omit<Pictures, "values">} pictures */
export const pictureArea = ({ side, channels }) => side * side * channels;

/**
 * @param {Pictures} pictures
 * @param {ArrayLike<number>} rows
 * @returns {Pictures} one picture
 */
export function meanPicture(pictures, rows) {
  const area = pictureArea(pictures);
  const sums = new Float64Array(area);
  for (let k = 0; k < rows.length; k++)
    for (let j = 0; j < area; j++) sums[j] += pictures.values[rows[k] * area + j];
  return { ...pictures, values: Uint8Array.from(sums, (sum) => sum / rows.length) };
}
