/** A table never changes, so each is an item of its own, once. */
import { signal } from "@preact/signals-core";
import { packKeptTable, readKeptTable } from "../../formats/kept-items.js";
import { say } from "../../locales/say.js";
import { areEqual, haveSameBytes } from "../../model/equal.js";
import { tableId } from "../../model/ids.js";
import { withBlobs } from "./large-arrays.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { OwnData } from "../../model/recipe.js" */
/** @import { WorkStore } from "./work-store.js" */

/**
 * Whether two stored tables have the same values, and came of the same files.
 * @param {any} a
 * @param {any} b
 */
async function areCopies({ source, ...table }, { source: otherSource, ...other }) {
  const [files, others] = [source, otherSource].map((each) => each?.files ?? []);
  if (files.length !== others.length || !areEqual(table, other)) return false;
  for (const [k, file] of files.entries())
    if (!(await haveSameBytes(file, others[k]))) return false;
  return true;
}

export class KeptTables {
  /** The table in hand, until it is written. @type {Signal<OwnData | null>} */
  unwritten = signal(null);
  /** How many tables are being written, or wait to be. */
  writing = signal(0);
  #store;
  #queue = Promise.resolve();

  /** @param {WorkStore} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {string} id */
  has(id) {
    return this.#store.items.value.some((item) => item.id === id);
  }

  /** @param {string} id from an address. In one of release 3, it is the item's key. */
  async find(id) {
    const known = this.has(id) ? id : id && this.#store.find("table", id)?.id;
    const kept = known ? await this.#store.read(known) : undefined;
    if (kept?.item.kind !== "table") return undefined;
    const own = readKeptTable(kept.value);
    tableId(own).value = kept.item.id;
    return own;
  }

  /** Each that can be read, the newest first. */
  async *all() {
    for (const { id } of this.#store.ofKind("table")) {
      const own = await this.find(id).catch(() => undefined);
      if (own) yield own;
    }
  }

  /** @param {OwnData} own */
  keep(own) {
    if (this.has(tableId(own).peek())) return;
    this.unwritten.value = own;
    // If the disk is full, it stays unwritten, and the page says that it isn't kept.
    this.writing.value++;
    this.#queue = this.#queue
      .then(() => this.#write(own))
      .catch(() => {})
      .then(() => void this.writing.value--);
  }

  /** @param {OwnData} own */
  async #write(own) {
    const id = tableId(own);
    const value = packKeptTable(own);
    const copy = await this.#copyOf(value, own.name);
    if (copy) id.value = copy;
    else
      await this.#store.add(
        { id: id.peek(), kind: "table", name: this.#nameFor(own), key: "" },
        await withBlobs(value),
      );
    if (this.unwritten.peek() === own) this.unwritten.value = null;
  }

  /** A second table of one file says how it differs. @param {OwnData} own */
  #nameFor({ name, points, source }) {
    if (!this.#store.ofKind("table").some((item) => item.name === name)) return name;
    const prepare = source?.prepare ?? "auto";
    const how = prepare === "auto" ? [] : [say(`review.prepare.${prepare}`)];
    return `${name} (${[say("count.rows", { count: points }), ...how].join(" · ")})`;
  }

  /**
   * @param {unknown} value
   * @param {string} name
   */
  async #copyOf(value, name) {
    for (const item of this.#store.ofKind("table")) {
      const kept = item.name.startsWith(name) && (await this.#store.read(item.id));
      if (kept && (await areCopies(value, kept.value).catch(() => false))) return item.id;
    }
    return undefined;
  }
}
