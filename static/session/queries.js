import { signal } from "@preact/signals-core";

/** @import { Answer, Asked, ViewName } from "#protocol" */
/** @import { Frame } from "../model/recipe.js" */
/** @typedef {{ frame: Frame, map: number, name: ViewName, asked: Asked<ViewName>, answer(result: Answer<ViewName>): void, giveUp?: () => void }} Query */

/** A query rests for this many times as long as it took, so panels never starve the run. */
const REST_FACTOR = 2;

/** Panels' questions about the frame on screen. Only each asker's latest is kept. */
export class Queries {
  /** Whether a panel's numbers are behind the map. */
  areWaiting = signal(false);
  /** @type {Map<object, Query>} */
  #waiting = new Map();
  #restUntil = 0;

  /**
   * @param {object} asker
   * @param {Query | null} query
   */
  set(asker, query) {
    if (query) this.#waiting.set(asker, query);
    else this.#waiting.delete(asker);
    this.areWaiting.value = this.#waiting.size > 0;
  }

  /** @param {boolean} isBusy whether the run has work of its own */
  next(isBusy) {
    return isBusy && performance.now() < this.#restUntil
      ? undefined
      : this.#waiting.values().next().value;
  }

  /** @param {number} spentMs */
  rest(spentMs) {
    this.#restUntil = performance.now() + REST_FACTOR * spentMs;
  }

  clear() {
    for (const asker of this.#waiting.keys()) this.set(asker, null);
  }

  /** @param {Query} query */
  drop(query) {
    for (const [asker, waiting] of this.#waiting) if (waiting === query) this.set(asker, null);
  }
}
