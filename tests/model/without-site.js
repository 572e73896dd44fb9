/**
 * For `node --import`: the tests get the engine of `build_site.py --engine-only`, with no
 * recordings, and need no built site.
 */
import { register } from "node:module";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";

const FOLDER = new URL("../../build/engine-only/", import.meta.url);
const MODULES = { "#assets": "assets.js", "#runtime": "runtime.js" };

/** Node calls this hook, on a thread of its own. */
export const resolve = (specifier, context, next) =>
  next(specifier in MODULES ? new URL(MODULES[specifier], FOLDER).href : specifier, context);

if (isMainThread) {
  process.env.TSNELAB_ASSETS = fileURLToPath(FOLDER);
  register(import.meta.url);
}
