/** The browser's own storage, as a list of items. No write ever replaces what its tab hasn't seen. */
import { signal } from "@preact/signals-core";
import { createStore, delMany, getMany, keys, promisifyRequest } from "idb-keyval";
import * as v from "valibot";
import { Item as ItemSchema } from "../../formats/kept-items.js";
import { siteUrl } from "../../formats/link.js";
import { FORMER_KEY, migrateKept } from "../../formats/migrate-kept.js";
import { say } from "../../locales/say.js";
import { unusedName } from "../../model/groups.js";
import { newId } from "../../model/ids.js";
import { askIfLasting } from "../shared/lasting.js";
import { withArrays } from "./large-arrays.js";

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
    askIfLasting("persisted");
    await this.#list();
  }

  close() {
    this.#otherTabs.close();
  }

  /** @param {string} kind */
  ofKind(kind) {
    return this.items.peek().filter((item) => item.kind === kind);
  }

  /**
   * The newest item of a kind, with a key if one is given.
   * @param {Kind} kind
   * @param {string} [key]
   */
  find(kind, key) {
    return this.ofKind(kind).find((item) => (key ?? item.key) === item.key);
  }

  /**
   * @param {string} id
   * @returns {Promise<Kept | undefined>}
   */
  async read(id) {
    const [item, value] = await getMany([ITEM + id, VALUE + id], this.#store);
    return item && { item, value: item.kind === "table" ? await withArrays(value) : value };
  }

  /**
   * @param {Pick<Item, "kind" | "name" | "key"> & { id?: string }} about
   * @param {unknown} value
   */
  async add({ id = newId(), kind, name, key }, value) {
    const taken = this.ofKind(kind).map((item) => item.name);
    const item = {
      id,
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
    this.#askToLast();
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

  /**
   * Adds a file's items, and throws if any was left out. Where this browser has another version of
   * one, both stay.
   * @param {import("../../formats/work-file.js").Entry[]} entries
   */
  async restore(entries) {
    const failures = new Set();
    let restored = 0;
    for (const read of entries) {
      const kept = await read().catch(() => void failures.add(say("work.some_damaged")));
      try {
        if (!kept) continue;
        await this.#transact((store) => putBeside(store, kept));
        restored++;
      } catch (error) {
        const isFull = /** @type {Error} */ (error)?.name === "QuotaExceededError";
        failures.add(say(isFull ? "work.full" : "work.refused"));
      }
    }
    // Only now, as groups of an earlier release look for their table as soon as they are listed.
    await this.#announce();
    this.#askToLast();
    const tally = say("work.restored_some", { restored, all: entries.length });
    if (failures.size) throw new Error([tally, ...failures].join(" "));
  }

  /** Stores an item in today's form. That is no change to the work, so its revision stays. @param {Kept} kept */
  migrate(kept) {
    return this.#change(async (store) => {
      const stored = await promisifyRequest(store.get(ITEM + kept.item.id));
      if (stored?.revision === kept.item.revision) put(store, kept);
    });
  }

  /** Safari would otherwise delete it all after a week with no visit. */
  #askToLast() {
    if (!this.#hasAskedToLast) askIfLasting("persist");
    this.#hasAskedToLast = true;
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
  #transact(work) {
    return this.#store("readwrite", async (store) => {
      const [done] = await Promise.all([work(store), promisifyRequest(store.transaction)]);
      return done;
    });
  }

  /**
   * A transaction that every tab then hears of.
   * @template Result
   * @param {(store: IDBObjectStore) => Promise<Result>} work
   */
  async #change(work) {
    const result = await this.#transact(work);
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
    const stored = await this.#store("readonly", (store) => promisifyRequest(store.getAll(range)));
    const items = stored.flatMap((each) =>
      v.is(ItemSchema, each) ? v.parse(ItemSchema, each) : [],
    );
    this.items.value = items.sort((a, b) => b.changed - a.changed);
  }
}

/**
 * @param {IDBObjectStore} store
 * @param {Kept} kept
 */
async function putBeside(store, { item, value }) {
  const own = await promisifyRequest(store.get(ITEM + item.id));
  if (own?.revision === item.revision) return;
  put(store, { item: own ? { ...item, id: `${item.id} ${item.revision}` } : item, value });
}

/**
 * @param {IDBObjectStore} store
 * @param {Kept} kept
 */
function put(store, { item, value }) {
  store.put(item, ITEM + item.id);
  store.put(value, VALUE + item.id);
}
