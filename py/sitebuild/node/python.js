/** The real Pyodide under Node, with the project's folder mounted at its own path. */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";
import { hostSessions } from "../../../static/engine/sessions.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

// Node would print the line that threw, which is all of Pyodide's minified source.
process.on("uncaughtException", (error) => {
  console.error(error.stack);
  process.exit(1);
});

/** @param {string[]} wheels */
export async function startPython(wheels) {
  // Without the columns that tracebacks underline, the bytecode that is compiled here is far smaller.
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ env });
  pyodide.mountNodeFS(ROOT, ROOT);
  pyodide.FS.chdir(ROOT);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const wheel of wheels)
    pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel", { extractDir });
  return pyodide;
}

/**
 * A transport to a Pyodide in this process.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @returns {import("../../../static/engine/protocol.js").Transport}
 */
export const inProcess = (pyodide) => (receive) => {
  const answer = hostSessions(pyodide);
  setImmediate(() => receive({ type: "live" }));
  return {
    post(message) {
      setImmediate(async () => {
        const reply = await answer(message);
        if (reply) receive(reply);
      });
    },
    close() {},
  };
};
