/** The browser's own storage, as a list of items. No write ever replaces what its tab hasn't seen. */
import { signal } from "@preact/signals-core";
import { createStore, delMany, getMany, keys, promisifyRequest } from "idb-keyval";
import { newId } from "../../formats/kept-items.js";
import { siteUrl } from "../../formats/link.js";
import { FORMER_KEY, migrateKept } from "../../formats/migrate-kept.js";
import { unusedName } from "../../model/groups.js";

/** @import { Item, Kept, Kind } from "../../formats/kept-items.js" */

const ITEM = "item ";
const VALUE = "value ";

export class WorkStore {
  /** Newest first. @type {import("@preact/signals-core").Signal<Item[]>} */
  items = signal([]);
  /** Sites in other folders of this host have stores too. */
  name = `tsne-lab ${siteUrl("")}`;
  #store = createStore(this.name, "work");
  #otherTabs = new BroadcastChannel(this.name);
  #hasAskedToLast = false;

  /** Throws where storage isn't allowed. */
  async open() {
    const former = (await this.#keys()).filter((key) => FORMER_KEY.test(key));
    if (former.length) await this.#migrate(former);
    this.#otherTabs.onmessage = () => this.#list();
    await this.#list();
  }

  close() {
    this.#otherTabs.close();
  }

  /**
   * The newest item of a kind, with a key if one is given.
   * @param {Kind} kind
   * @param {string} [key]
   */
  find(kind, key) {
    return this.items.peek().find((item) => item.kind === kind && (key ?? item.key) === item.key);
  }

  /**
   * @param {string} id
   * @returns {Promise<Kept | undefined>}
   */
  async read(id) {
    const [item, value] = await getMany([ITEM + id, VALUE + id], this.#store);
    return item && { item, value };
  }

  /**
   * @param {Pick<Item, "kind" | "name" | "key">} about
   * @param {unknown} value
   */
  async add({ kind, name, key }, value) {
    const taken = this.items.peek().flatMap((item) => (item.kind === kind ? item.name : []));
    const item = {
      id: newId(),
      kind,
      name: unusedName(name, taken),
      key,
      changed: 0,
      revision: "",
    };
    return /** @type {Item} */ (await this.write(item, value));
  }

  /**
   * @param {Item} item as this tab last saw it
   * @param {unknown} value undefined removes it
   * @returns {Promise<Item | null>} null if another tab has changed it since, and nothing was written
   */
  async write(item, value) {
    const written = await this.#change(async (store) => {
      const stored = (await promisifyRequest(store.get(ITEM + item.id))) ?? item;
      if (stored.revision !== item.revision) return null;
      const next = { ...stored, key: item.key, changed: Date.now(), revision: newId() };
      if (value === undefined) {
        store.delete(ITEM + item.id);
        store.delete(VALUE + item.id);
      } else put(store, { item: next, value });
      return next;
    });
    // Safari would otherwise delete it all after a week with no visit.
    if (!this.#hasAskedToLast) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToLast = true;
    return written;
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    return this.#change(async (store) => {
      const item = await promisifyRequest(store.get(ITEM + id));
      if (item) store.put({ ...item, name }, ITEM + id);
    });
  }

  /** @param {string} id */
  async remove(id) {
    await delMany([ITEM + id, VALUE + id], this.#store);
    await this.#announce();
  }

  /** Adds a file's items. Where this browser has another version of one, both stay. @param {Kept[]} all */
  restore(all) {
    return this.#change(async (store) => {
      for (const { item, value } of all) {
        const own = await promisifyRequest(store.get(ITEM + item.id));
        if (own?.revision === item.revision) continue;
        put(store, { item: own ? { ...item, id: `${item.id} ${item.revision}` } : item, value });
      }
    });
  }

  /** @param {string[]} former */
  async #migrate(former) {
    const copies = await getMany(former, this.#store);
    const all = migrateKept(former.flatMap((key, k) => (copies[k] ? [[key, copies[k]]] : [])));
    await this.#change(async (store) => {
      for (const { item, value } of all) {
        // A tab of the old release may still be open, and have kept another table.
        const isTaken = await promisifyRequest(store.get(ITEM + item.id));
        put(store, { item: isTaken ? { ...item, id: `${item.id} ${item.changed}` } : item, value });
      }
      for (const key of former) store.delete(key);
    });
  }

  /**
   * One transaction, which no other tab's can come between.
   * @template Result
   * @param {(store: IDBObjectStore) => Promise<Result>} work
   */
  async #change(work) {
    const result = await this.#store("readwrite", async (store) => {
      const [done] = await Promise.all([work(store), promisifyRequest(store.transaction)]);
      return done;
    });
    await this.#announce();
    return result;
  }

  async #announce() {
    await this.#list();
    try {
      this.#otherTabs.postMessage(null);
    } catch {} // The element has left the page.
  }

  async #keys() {
    return (await keys(this.#store)).map(String);
  }

  async #list() {
    const range = IDBKeyRange.bound(ITEM, `${ITEM}\uffff`);
    /** @type {Item[]} */
    const items = await this.#store("readonly", (store) => promisifyRequest(store.getAll(range)));
    this.items.value = items.sort((a, b) => b.changed - a.changed);
  }
}

/**
 * @param {IDBObjectStore} store
 * @param {Kept} kept
 */
function put(store, { item, value }) {
  store.put(item, ITEM + item.id);
  store.put(value, VALUE + item.id);
}
