/** The user's files, on their way to Python's table reader. */
import { LIMITS } from "#catalogue";
import { fetchBlob } from "../engine/assets.js";
import { say } from "../locales/say.js";
import { readingOf } from "../model/settings.js";

/** @import { Engine, Session, Watch } from "../engine/client.js" */
/** @import { Preview } from "#protocol" */
/** @import { Choices, OwnData, Source } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */

/** The type of a file that is on no disk. */
export const PASTED = "text/x-pasted";
/** Reading a file takes about this many times its size in memory. */
const MEMORY_FACTOR = 5;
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

/**
 * @param {Session} session
 * @param {Source} source
 * @param {Watch} watch
 * @returns {Promise<Preview>}
 */
export async function readFiles(session, { files, reading = {}, prepare = "auto" }, watch) {
  const { roles, labels, text, positions, ...options } = reading;
  checkFiles(files);
  session.reserve(MEMORY_FACTOR * files.reduce((sum, { size }) => sum + size, 0));
  const contents = await Promise.all(
    files.map(async (file) => ({
      name: file.name,
      content: new Uint8Array(await file.arrayBuffer()),
    })),
  );
  const preview = await session.call(
    "read",
    { files: contents, options: { ...options, prepare } },
    watch,
  );
  const hasChoices = roles || labels || positions || text !== undefined;
  return hasChoices ? choose(session, reading, watch) : preview;
}

/**
 * These take the place of any earlier choices.
 * @param {Session} session
 * @param {Choices} choices
 * @param {Watch} watch
 * @returns {Promise<Preview>}
 */
export const choose = (session, { roles = {}, labels = [], text, positions }, watch) =>
  session.call("choose", { roles, labels, text, positions }, watch);

/**
 * Reads files with no preview, in a session of their own.
 * @param {Engine} engine
 * @param {Source} source
 * @param {Watch} watch
 * @returns {Promise<OwnData>}
 */
export async function readTable(engine, source, watch) {
  const { missing = "auto", standardize = false } = source;
  const session = engine.openSession();
  try {
    await readFiles(session, source, watch);
    return { ...(await session.call("take", { missing, standardize }, watch)), source };
  } finally {
    session.close();
  }
}

/**
 * The table at the `src` address.
 * @param {Engine} engine
 * @param {Settings} settings
 * @param {Watch} watch
 * @returns {Promise<OwnData>}
 */
export async function fetchTable(engine, settings, watch) {
  const { metric, prepare, missing, standardize } = settings;
  watch.onProgress?.({ stage: "stage.downloading" });
  const files = await fetchFiles(settings, watch.signal);
  const isMatrix = metric === "precomputed";
  const reading = { ...(isMatrix && { distances: true }), ...readingOf(settings) };
  const table = await readTable(engine, { files, reading, prepare, missing, standardize }, watch);
  if (table.distances && !isMatrix) throw new Error(say("files.is_matrix", { name: table.name }));
  return table;
}
