/**
 * The browser's own storage. Each tab has its own copy of each kind of work, so that two tabs
 * never overwrite each other, and a new tab starts from the newest.
 */
import { createStore, delMany, get, keys, set } from "idb-keyval";
import { siteUrl } from "../../formats/link.js";

/** Of each kind, the copies of this many tabs are kept. */
const MOST_COPIES = 8;

export class WorkStore {
  /** Sites in other folders of this host have stores too. */
  #name = `tsne-lab ${siteUrl("")}`;
  #store = createStore(this.#name, "work");
  /** Tells this visit's copies from those that it only started from, which may be another tab's. */
  #visit = Math.random().toString(36).slice(2);

  /**
   * Oldest first.
   * @param {string} kind
   * @returns {Promise<string[]>}
   */
  async #copies(kind) {
    return (await keys(this.#store)).map(String).filter((key) => key.startsWith(`${kind} `));
  }

  /** @param {string} kind */
  async take(kind) {
    const own = sessionStorage.getItem(`${this.#name} ${kind}`);
    const copies = await this.#copies(kind);
    const key = own && copies.includes(own) ? own : copies.at(-1);
    if (!key) return undefined;
    sessionStorage.setItem(`${this.#name} ${kind}`, key);
    return get(key, this.#store);
  }

  /**
   * @param {string} kind
   * @param {unknown} value
   */
  async put(kind, value) {
    const key = `${kind} ${Date.now()} ${this.#visit}`;
    await set(key, value, this.#store);
    sessionStorage.setItem(`${this.#name} ${kind}`, key);
    const older = (await this.#copies(kind)).filter((other) => other < key);
    const others = older.filter((other) => !other.endsWith(this.#visit));
    const kept = others.slice(1 - MOST_COPIES);
    await delMany(
      older.filter((other) => !kept.includes(other)),
      this.#store,
    );
  }

  /** Removes every tab's copy. @param {string} kind */
  async clear(kind) {
    await delMany(await this.#copies(kind), this.#store);
  }
}
