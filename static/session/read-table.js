/** From files, or their addresses, to a table, with no preview. */
import { say } from "../locales/say.js";
import { readingOf } from "../model/settings.js";
import { fetchFiles } from "./table-files.js";
import { readFiles, takeTable } from "./table-reader.js";

/** @import { Engine, Watch } from "../engine/client.js" */
/** @import { OwnData, Source } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */

/**
 * Reads files with no preview, in a session of their own.
 * @param {Engine} engine
 * @param {Source} source
 * @param {Watch} watch
 * @returns {Promise<OwnData>}
 */
export async function readTable(engine, source, watch) {
  const session = engine.openSession();
  try {
    return await takeTable(session, source, await readFiles(session, source, watch), watch);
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
  const { metric, prepare, missing } = settings;
  watch.onProgress?.({ stage: "stage.downloading" });
  const files = await fetchFiles(settings, watch.signal);
  const isMatrix = metric === "precomputed";
  const reading = { ...(isMatrix && { distances: true }), ...readingOf(settings) };
  const table = await readTable(engine, { files, reading, prepare, missing }, watch);
  if (table.distances && !isMatrix) throw new Error(say("files.is_matrix", { name: table.name }));
  return table;
}
