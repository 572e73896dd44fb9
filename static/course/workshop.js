/** The Python that a student's code runs in. It is their own, so that Stop can end it. */
import { signal } from "@preact/signals-core";
import { workerEngines } from "../engine/worker-transport.js";

/** @import { Session } from "../engine/client.js" */

const engine = workerEngines.another();
const session = engine.openSession();

export const workshop = {
  /** Who is using it: a part's name, or "run". */
  user: signal(""),
  boot: () => engine.boot(),
  stop() {
    engine.stop();
    workshop.user.value = "";
  },

  /** @template T @param {string} user @param {(call: Session["call"]) => Promise<T>} job */
  async use(user, job) {
    workshop.user.value = user;
    let unsubscribe = () => {};
    try {
      // A Python that is stopped while it loads never becomes live.
      const stopped = new Promise((resolve) => {
        unsubscribe = workshop.user.subscribe((now) => now === user || resolve(undefined));
      });
      await Promise.race([engine.whenLive(), stopped]);
      return await job(session.call);
    } finally {
      unsubscribe();
      workshop.user.value = "";
    }
  },
};
