/** The page's way to the engine, for the scripts that record its runs. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DATA_SETS } from "#catalogue";
import { Engine } from "../../../static/engine/client.js";
import { SessionProxy } from "../../../static/session/live/session-proxy.js";
import { inProcess, ROOT, startPython } from "./python.js";

/** @param {string[]} wheels */
export async function startSession(wheels) {
  const engine = new Engine(inProcess(await startPython(wheels)));
  await engine.whenLive();
  return new SessionProxy(engine, async (name) => {
    const file = join(ROOT, "py/tsnelab/datasets/files", `${name}.npz`);
    return DATA_SETS[name].is_real ? new Uint8Array(readFileSync(file)) : undefined;
  });
}
