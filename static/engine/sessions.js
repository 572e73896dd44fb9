/** @import { PyodideAPI } from "pyodide" */
/** @import { Reply, ToPython } from "./protocol.js" */
/** @import { SecondWorker } from "./second-worker.js" */

/**
 * Answers requests in a Pyodide, with one Python `Session` for each that the page opens.
 * @param {PyodideAPI} pyodide
 * @param {SecondWorker} [second]
 */
export function hostSessions(pyodide, second) {
  const { Session } = pyodide.pyimport("tsnelab.session.session");
  const backend = pyodide.pyimport("tsnelab.native").choose_backend("auto", 1, second);
  const tables = pyodide.pyimport("tsnelab.session.table_store").TableStore();
  /** @type {Map<number, any>} */
  const sessions = new Map();

  /**
   * @param {ToPython} message
   * @returns {Promise<{ type: "reply", id: number, reply: Reply } | undefined>}
   */
  async function answer(message) {
    const id = message.session;
    if (message.type === "close") {
      sessions.get(id)?.destroy();
      sessions.delete(id);
      return undefined;
    }
    if (!sessions.has(id)) sessions.set(id, Session(backend, tables));
    const given = pyodide.toPy(message.args);
    const { handle } = sessions.get(id);
    // Only a call that is made so can wait for the second worker.
    const mayWait = message.op === "advance" && second?.suits(Reflect.get(message.args, "seconds"));
    const result = mayWait
      ? await handle.callPromising(message.op, given)
      : handle(message.op, given);
    // This copies arrays out of the heap, whose views would go empty when it grows.
    const reply = result.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    given.destroy();
    result.destroy();
    return { type: "reply", id: message.id, reply };
  }

  /** @type {ReturnType<typeof answer>} */
  let last = Promise.resolve(undefined);
  /** A request that comes while Python waits takes its turn. @param {ToPython} message */
  return (message) => {
    last = last.then(() => answer(message));
    return last;
  };
}
