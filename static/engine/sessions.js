/** @import { PyodideAPI } from "pyodide" */
/** @import { Reply, ToPython } from "./protocol.js" */

/** Answers requests in a Pyodide, with one Python `Session` for each that the page opens. @param {PyodideAPI} pyodide */
export function hostSessions(pyodide) {
  const { Session } = pyodide.pyimport("tsnelab.page.session");
  /** @type {Map<number, any>} */
  const sessions = new Map();
  /** @param {ToPython} message @returns {{ type: "reply", id: number, reply: Reply } | undefined} */
  return (message) => {
    const id = message.session;
    if (message.type === "close") {
      sessions.get(id)?.destroy();
      sessions.delete(id);
      return undefined;
    }
    if (!sessions.has(id)) sessions.set(id, Session());
    const given = pyodide.toPy(message.args);
    const answer = sessions.get(id).handle(message.op, given);
    // This copies arrays out of the heap, whose views would go empty when it grows.
    const reply = answer.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    given.destroy();
    answer.destroy();
    return { type: "reply", id: message.id, reply };
  };
}
