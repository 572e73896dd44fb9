/** Ids are random or real digests, so that two things never share one. */
import { signal } from "@preact/signals-core";

/** @import { OwnData } from "./recipe.js" */

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {WeakMap<OwnData, import("@preact/signals-core").Signal<string>>} */
const tableIds = new WeakMap();

/**
 * The id that addresses have, and that the table is kept under. A table that turns out to be kept
 * already takes that one's id.
 * @param {OwnData} own
 */
export function tableId(own) {
  const id = tableIds.get(own) ?? signal(newId());
  tableIds.set(own, id);
  return id;
}

/** A float holds so many exactly. */
const ROW_ID_BITS = 48;

/**
 * For rows that Python's table reader never sees.
 * @param {string[]} texts what tells each row from the others
 */
export async function rowIdsOf(texts) {
  const digests = await Promise.all(
    texts.map((text) => crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))),
  );
  return Float64Array.from(digests, (digest) =>
    Number(BigInt.asUintN(ROW_ID_BITS, new DataView(digest).getBigUint64(0))),
  );
}
