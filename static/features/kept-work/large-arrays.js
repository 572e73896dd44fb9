/** The browser copies all of a value before it stores any, and holds the page. It needn't copy a blob. */
import { ARRAYS } from "../../formats/packed-values.js";

const PIECE_BYTES = 2 ** 23;

/**
 * @param {any} value
 * @param {(member: unknown) => Promise<unknown>} change
 */
async function withMembers(value, change) {
  if (value?.constructor !== Object) return value;
  const entries = [];
  for (const [key, member] of Object.entries(value)) entries.push([key, await change(member)]);
  return Object.fromEntries(entries);
}

/**
 * @param {unknown} value
 * @returns {Promise<unknown>}
 */
export async function withBlobs(value) {
  if (!ArrayBuffer.isView(value) || value.byteLength <= PIECE_BYTES)
    return withMembers(value, withBlobs);
  const buffer = /** @type {ArrayBuffer} */ (value.buffer);
  const bytes = new Uint8Array(buffer, value.byteOffset, value.byteLength);
  const pieces = [];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const piece = new Blob([bytes.subarray(start, start + PIECE_BYTES)]);
    await piece.slice(-1).arrayBuffer(); // The page has its turn meanwhile.
    pieces.push(piece);
  }
  return { $blob: new Blob(pieces), as: value.constructor.name };
}

/**
 * @param {any} value
 * @returns {Promise<unknown>}
 */
export async function withArrays(value) {
  if (!(value?.$blob instanceof Blob)) return withMembers(value, withArrays);
  return new (Reflect.get(ARRAYS, value.as))(await value.$blob.arrayBuffer());
}
