/** The user's files, on their way to Python's table reader. */
import { LIMITS } from "#catalogue";
import { fetchBlob } from "../engine/assets.js";
import { say } from "../locales/say.js";

/** @import { Settings } from "../model/settings.js" */

/** The type of a file that is on no disk. */
export const PASTED = "text/x-pasted";
/** The three of a 10x matrix, and its metadata. */
const MOST_FILES = 4;

/** @param {File[]} files */
export function checkFiles(files) {
  if (!files.length || files.length > MOST_FILES)
    throw new RangeError(say("files.too_many", { count: files.length }));
  for (const { name, size } of files) {
    if (size <= LIMITS.fileBytes) continue;
    const has = Math.ceil(size / 1e5) / 10;
    const limit = LIMITS.fileBytes / 1e6;
    throw new RangeError(say("files.too_large", { name, has, limit }));
  }
}

/** @param {string} address */
export function fileName(address) {
  const last = address.split(/[?#]/)[0].split("/").pop() ?? "";
  return new URLSearchParams(`name=${last.replace(/[+&]/g, encodeURIComponent)}`).get("name"); // Never throws.
}

/**
 * The files that `src` and `metadata` name.
 * @param {Settings} settings
 * @param {AbortSignal} [signal]
 */
export function fetchFiles({ src, metadata }, signal) {
  return Promise.all(
    [src, metadata].filter(Boolean).map(async (address) => {
      const name = address.startsWith("data:") ? "" : fileName(address);
      const blob = await fetchBlob(
        address,
        name || say("download.the_data"),
        signal,
        LIMITS.fileBytes,
      );
      return new File([blob], name || "data");
    }),
  );
}
