/** The Python that a student's code runs in. It is their own, so that Stop can end it. */
import { signal } from "@preact/signals-core";
import { workerEngines } from "../../engine/worker-transport.js";
import { say } from "../../locales/say.js";

/** @import { Session } from "../../engine/client.js" */

const engine = workerEngines.another();
const session = engine.openSession();
let current = new AbortController();

export const workshop = {
  /** Who is using it: a part's name, or "run". */
  user: signal(""),
  boot: () => engine.boot(),

  stop() {
    current.abort(new Error(say("python.was_stopped")));
    engine.stop();
  },

  /**
   * @template T
   * @param {string} user
   * @param {(call: Session["call"]) => Promise<T>} job
   */
  async use(user, job) {
    current = new AbortController();
    const { signal: stopping } = current;
    workshop.user.value = user;
    try {
      // A Python that is stopped while it loads never becomes live.
      const stopped = new Promise((resolve) => stopping.addEventListener("abort", resolve));
      await Promise.race([engine.whenLive(), stopped]);
      return await job((op, args) => session.call(op, args, { signal: stopping }));
    } finally {
      workshop.user.value = "";
    }
  },
};
