import { signal } from "@preact/signals-core";
import { choose, readFiles, takeTable } from "../../session/table-reader.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Engine, Session, Watch } from "../../engine/client.js" */
/** @import { Preview } from "#protocol" */
/** @import { Progress } from "../../engine/protocol.js" */
/** @import { Choices, Reading, Source } from "../../model/recipe.js" */

/**
 * Those of the user's choices that hold for the file as it is now read.
 * @param {Choices} choices
 * @param {Preview} preview
 * @returns {Choices}
 */
function stillValid({ roles = {}, labels = [], text, positions }, { columns, prose, maps }) {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const kept = Object.entries(roles).filter(
    ([name, role]) => byName.get(name)?.canBeFeature || (byName.has(name) && role !== "feature"),
  );
  const named = labels.filter((name) => byName.has(name));
  return {
    ...(kept.length && { roles: Object.fromEntries(kept) }),
    ...(named.length && { labels: named }),
    ...((text === false || (text && prose.includes(text))) && { text }),
    ...(positions &&
      (maps.includes(positions) ||
        positions.split(",").every((name) => byName.has(name.trim()))) && { positions }),
  };
}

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
  /** @type {Choices} */
  #inForce = {};

  /**
   * @param {Engine} engine
   * @param {Source} source
   */
  constructor(engine, { files, prepare = "auto", missing = "auto", reading }) {
    this.#engine = engine;
    this.#session = engine.openSession();
    this.files = files;
    this.prepare.value = reading?.standardize ? "standardize" : prepare;
    this.missing.value = missing === "keep" ? "auto" : missing;
  }

  /** Choices are kept for all columns that can still have them. @param {Reading} reading */
  read(reading) {
    this.reading.value = reading;
    this.preview.value = null;
    return this.#work(async (session, watch) => {
      const source = { files: this.files, reading: this.#options, prepare: this.prepare.peek() };
      await this.#engine.whenLive();
      const found = await readFiles(session, source, watch);
      this.#inForce = stillValid(reading, found);
      const hasChoices = Object.keys(this.#inForce).length > 0;
      this.preview.value = hasChoices ? await choose(session, this.#inForce, watch) : found;
    });
  }

  /** The latest choice about a column wins over earlier ones. @param {Choices} changes */
  choose(changes) {
    return this.#work(async (session, watch) => {
      const { roles = {}, labels = [], text, positions } = this.#inForce;
      const chosen = [...(changes.labels ?? []), changes.text];
      const others = Object.entries(roles).filter(([name]) => !chosen.includes(name));
      const choices = {
        roles: { ...Object.fromEntries(others), ...changes.roles },
        labels:
          changes.labels ??
          labels.filter((name) => !changes.roles?.[name] && name !== changes.text),
        // A role says what is mapped too, by way of Python's rule.
        text: changes.text ?? (this.#decidesText(changes) ? undefined : text),
        positions: changes.positions ?? positions,
      };
      const preview = await choose(session, choices, watch);
      this.#inForce = stillValid(choices, preview);
      this.reading.value = { ...this.#options, ...this.#inForce };
      this.preview.value = preview;
    });
  }

  /** @param {Choices} changes */
  #decidesText({ roles = {}, labels = [] }) {
    const { text = "", prose = [] } = this.preview.peek() ?? {};
    const isFeature = (/** @type {string} */ name) => roles[name] === "feature";
    if (!text) return prose.some(isFeature);
    return text in roles || labels.includes(text) || Object.keys(roles).some(isFeature);
  }

  /** How the file is read, without the choices of columns. */
  get #options() {
    const { roles, labels, text, positions, standardize, ...options } = this.reading.peek();
    return options;
  }

  /** @returns {Source} */
  get source() {
    const reading = { ...this.#options, ...this.#inForce };
    return {
      files: this.files,
      reading,
      prepare: this.prepare.peek(),
      missing: this.missing.peek(),
    };
  }

  take() {
    return this.#work((session, watch) =>
      takeTable(session, this.source, this.preview.peek(), watch),
    );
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
