import { signal } from "@preact/signals-core";
import { assignRoles, readFiles } from "../../session/table-files.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Engine, Session, Watch } from "../../engine/client.js" */
/** @import { Preview } from "#protocol" */
/** @import { Progress } from "../../engine/protocol.js" */
/** @import { Reading, Source } from "../../model/recipe.js" */

/** Files under review. It has a Python session of its own, so the map in hand is never touched. */
export class Review {
  /** @type {Signal<Preview | null>} */
  preview = signal(null);
  /** @type {Signal<Progress | null>} */
  progress = signal(null);
  error = signal("");
  /** @type {Signal<Reading>} */
  reading = signal({});
  prepare = signal("auto");
  missing = signal("auto");
  #engine;
  #session;
  #abort = new AbortController();
  /**
   * Those of the user's roles that hold for the file as it is now read.
   * @type {Record<string, string>}
   */
  #roles = {};

  /**
   * @param {Engine} engine
   * @param {Source} source
   */
  constructor(engine, { files, prepare = "auto", missing = "auto", standardize }) {
    this.#engine = engine;
    this.#session = engine.openSession();
    this.files = files;
    this.prepare.value = standardize ? "standardize" : prepare;
    this.missing.value = missing === "keep" ? "auto" : missing;
  }

  /** Roles are kept for all columns that can still have them. @param {Reading} reading */
  read(reading) {
    this.reading.value = reading;
    this.preview.value = null;
    return this.#work(async (session, watch) => {
      const { roles = {}, ...options } = reading;
      const source = { files: this.files, reading: options, prepare: this.prepare.peek() };
      await this.#engine.whenLive();
      const found = await readFiles(session, source, watch);
      const kept = found.columns
        .filter(
          ({ name, canBeFeature }) =>
            Object.hasOwn(roles, name) && (canBeFeature || roles[name] !== "feature"),
        )
        .map(({ name }) => [name, roles[name]]);
      this.#roles = Object.fromEntries(kept);
      this.preview.value = kept.length
        ? await assignRoles(session, found, this.#roles, watch)
        : found;
    });
  }

  /**
   * @param {string} name
   * @param {string} role
   */
  assign(name, role) {
    return this.#work(async (session, watch) => {
      const preview = /** @type {Preview} */ (this.preview.peek());
      const reading = this.reading.peek();
      this.preview.value = await assignRoles(session, preview, { [name]: role }, watch);
      this.#roles = { ...this.#roles, [name]: role };
      this.reading.value = { ...reading, roles: { ...reading.roles, [name]: role } };
    });
  }

  take() {
    return this.#work(async (session, watch) => {
      const { roles: _, ...options } = this.reading.peek();
      const reading = Object.keys(this.#roles).length
        ? { ...options, roles: this.#roles }
        : options;
      const missing = this.missing.peek();
      const prepare = this.prepare.peek();
      const table = await session.call("take", { missing }, watch);
      return { ...table, source: { files: this.files, reading, prepare, missing } };
    });
  }

  close() {
    this.#abort.abort();
    this.#session.close();
  }

  /**
   * @template T
   * @param {(session: Session, watch: Watch) => Promise<T>} task
   */
  async #work(task) {
    this.#abort.abort();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.error.value = "";
    this.progress.value = { stage: "stage.reading" };
    /** @param {Progress} progress */
    const onProgress = (progress) => {
      this.progress.value = progress;
    };
    try {
      return await task(this.#session, { signal, onProgress });
    } catch (error) {
      if (!signal.aborted) this.error.value = /** @type {Error} */ (error).message;
      throw error;
    } finally {
      if (!signal.aborted) this.progress.value = null;
    }
  }
}
