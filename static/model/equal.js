/** @param {any} value */
const isAbsent = (value) => value === undefined || value?.length === 0;

/**
 * Whether two values of plain data are equal throughout. An empty list equals none.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function areEqual(a, b) {
  if (Object.is(a, b) || (isAbsent(a) && isAbsent(b))) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  if (!Array.isArray(a) && !ArrayBuffer.isView(a))
    return Object.keys({ ...a, ...b }).every((key) => areEqual(a[key], b[key]));
  const list = /** @type {unknown[]} */ (a);
  return list.length === b.length && list.every((item, k) => areEqual(item, b[k]));
}

const CHUNK_BYTES = 2 ** 22;

/**
 * @param {Blob} a
 * @param {Blob} b
 */
export async function haveSameBytes(a, b) {
  if (a.size !== b.size) return false;
  for (let start = 0; start < a.size; start += CHUNK_BYTES) {
    const [ours, theirs] = await Promise.all(
      [a, b].map(
        async (blob) => new Uint8Array(await blob.slice(start, start + CHUNK_BYTES).arrayBuffer()),
      ),
    );
    if (ours.some((byte, k) => byte !== theirs[k])) return false;
  }
  return true;
}
