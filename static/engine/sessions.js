/** @import { PyodideAPI } from "pyodide" */
/** @import { Reply, ToPython } from "./protocol.js" */

/**
 * Answers requests in a Pyodide, with one Python `Session` for each that the page opens.
 * @param {PyodideAPI} pyodide
 */
export function hostSessions(pyodide) {
  const { Session } = pyodide.pyimport("tsnelab.session.session");
  const backend = pyodide.pyimport("tsnelab.native").choose_backend();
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
    const result = sessions.get(id).handle(message.op, given);
    // This copies arrays out of the heap, whose views would go empty when it grows.
    const reply = result.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    given.destroy();
    result.destroy();
    return { type: "reply", id: message.id, reply };
  }

  return answer;
}
