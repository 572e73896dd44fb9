import { signal } from "@preact/signals-core";

/** @import { Progress } from "../engine/protocol.js" */

/** Quicker work shows nothing, so that the map doesn't flicker. */
const DELAY_MS = 400;

/** What is being done, once it has gone on for long enough to be worth saying. */
export class ProgressReport {
  shown = signal(/** @type {Progress | null} */ (null));
  /** @type {Progress | null} */
  #latest = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Progress} progress */
  report(progress) {
    if (this.shown.peek() || progress.sketch) this.shown.value = progress;
    else if (!this.#latest) {
      this.#timer = setTimeout(() => {
        this.shown.value = this.#latest;
      }, DELAY_MS);
    }
    this.#latest = progress;
  }

  end() {
    clearTimeout(this.#timer);
    this.shown.value = this.#latest = null;
  }
}
