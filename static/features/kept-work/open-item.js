/** One piece of work that is being edited in this tab, kept in step with its item. */
import { computed, signal } from "@preact/signals-core";

/** @import { Item } from "../../formats/kept-items.js" */
/** @import { WorkStore } from "./work-store.js" */
/**
 * @template Value
 * @typedef {object} Binding
 * @property {(value: Value) => Pick<Item, "kind" | "name" | "key">} about for a new item
 * @property {(value: Value) => unknown} pack gives undefined if there is nothing to keep
 * @property {(stored: any) => Value} unpack
 * @property {(value: Value) => void} [show] takes up another tab's changes
 * @property {(base: Value, mine: Value, theirs: Value) => Value | undefined} [merge]
 *   undefined if both changed one thing. Then, or with no `merge`, each version gets its own item.
 */

/** @template Value */
export class OpenItem {
  /** @type {import("@preact/signals-core").Signal<Item | null>} */
  item = signal(null);
  /** What the item holds, as far as this tab knows. */
  #stored;
  #wanted;
  /** Whether the store has the work as it stands. */
  isKept = computed(() => {
    const id = this.item.value?.id;
    const isListed = this.#store.items.value.some((item) => item.id === id);
    return isListed && this.#stored.value === this.#wanted.value;
  });
  /** Whether closing the tab would lose a change. */
  isAtRisk = computed(() => this.#stored.value !== this.#wanted.value);
  #store;
  #binding;
  #queue = Promise.resolve();

  /**
   * @param {WorkStore} store
   * @param {Binding<Value>} binding
   * @param {Value} value as it is on the store, or empty
   * @param {Item | null} item
   */
  constructor(store, binding, value, item = null) {
    this.#store = store;
    this.#binding = binding;
    this.#stored = signal(value);
    this.#wanted = signal(value);
    this.item.value = item;
  }

  get value() {
    return this.#wanted.peek();
  }

  /** @param {Value} value */
  set(value) {
    if (value === this.#wanted.peek()) return;
    this.#wanted.value = value;
    this.sync();
  }

  /** Whether another tab has changed the item in a way that this one can take up. */
  get isBehind() {
    const own = this.item.peek();
    const listed = this.#store.items.value.find(({ id }) => id === own?.id);
    return !!this.#binding.merge && !!listed && listed.revision !== own?.revision;
  }

  /** One write at a time, and always of the latest, so that typing never queues them. */
  sync() {
    // If the disk is full, `isKept` stays false, and the page says so.
    this.#queue = this.#queue.then(() => this.#catchUp()).catch(() => {});
    return this.#queue;
  }

  async #catchUp() {
    if (this.isBehind) await this.#takeUpTheirs();
    while (this.isAtRisk.peek()) {
      const value = this.#wanted.peek();
      const packed = this.#binding.pack(value);
      const about = this.#binding.about(value);
      let item = this.item.peek();
      if (item) item = await this.#store.write({ ...item, key: about.key }, packed);
      else if (packed !== undefined) item = await this.#store.add(about, packed);
      if (!item && this.item.peek()) {
        await this.#takeUpTheirs();
        continue;
      }
      this.item.value = packed === undefined ? null : item;
      this.#stored.value = value;
    }
  }

  async #takeUpTheirs() {
    const { unpack, merge, show } = this.#binding;
    const kept = merge && (await this.#store.read(String(this.item.peek()?.id)));
    const theirs = kept && unpack(kept.value);
    const base = this.#stored.peek();
    const mine = this.#wanted.peek();
    const merged = theirs && (mine === base ? theirs : merge?.(base, mine, theirs));
    if (!kept || !theirs || !merged) {
      this.item.value = null;
      return;
    }
    this.item.value = kept.item;
    this.#stored.value = theirs;
    this.#wanted.value = merged;
    show?.(merged);
  }
}
