/** Has Python read the user's files. An embed that has none never loads this. */
import { LARGE_FROM, sampleSketches, withSketch } from "./sketches.js";
import { checkFiles } from "./table-files.js";

/** @import { Session, Watch } from "../engine/client.js" */
/** @import { Preview } from "#protocol" */
/** @import { Choices, OwnData, Source } from "../model/recipe.js" */

/** Reading a file takes about this many times its size in memory. */
const MEMORY_FACTOR = 5;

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
 * The table that was read. A large one is sketched first.
 * @param {Session} session
 * @param {Source} source
 * @param {Preview | null} preview
 * @param {Watch} watch
 * @returns {Promise<OwnData>}
 */
export async function takeTable(session, source, preview, watch) {
  const { missing = "auto" } = source;
  const isLarge = preview && preview.rows >= LARGE_FROM;
  const positions = isLarge ? await session.call("sketch", {}, watch) : undefined;
  const sketch = positions?.length ? { positions, dims: 2 } : undefined;
  const table = await session.call("take", { missing }, withSketch(watch, sketch));
  if (sketch) sampleSketches.set(table.features, sketch);
  return { ...table, source };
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
