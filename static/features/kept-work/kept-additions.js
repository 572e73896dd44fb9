/** The additions to each file or gallery set, kept in step with their items and with other tabs. */
import { batch, signal, untracked } from "@preact/signals-core";
import { readAdditions } from "../../formats/kept-items.js";
import { migrateGroups } from "../../formats/migrate-kept.js";
import { say } from "../../locales/say.js";
import { areOf, merged, noAdditions } from "../../model/additions.js";
import { dataKey, gallerySettingsOf } from "../../model/data-keys.js";
import { tableId } from "../../model/ids.js";
import { OpenItem } from "./open-item.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Item, Kept } from "../../formats/kept-items.js" */
/** @import { Additions } from "../../model/additions.js" */

/** @param {Additions} additions */
function titleOf(additions) {
  const data = gallerySettingsOf(additions.dataKey)?.data;
  return data ? say(`data.${data}.title`) : additions.name;
}

export class KeptAdditions {
  /** By their ids. @type {Signal<Record<string, OpenItem<Additions>>>} */
  open = signal({});
  #inHand;
  #store;
  #tables;
  #queue = Promise.resolve();

  /**
   * @param {import("../../session/lab.js").Lab} lab
   * @param {import("./work-store.js").WorkStore} store
   * @param {import("./kept-tables.js").KeptTables} tables
   */
  constructor(lab, store, tables) {
    this.#inHand = lab.additions;
    this.#store = store;
    this.#tables = tables;
  }

  /** @param {Kept} kept */
  takeUp({ item, value }) {
    const additions = readAdditions(value);
    batch(() => {
      this.#hold(additions, item);
      this.#inHand.put(additions);
    });
    return additions;
  }

  /** For an effect. */
  keep() {
    for (const additions of this.#inHand.all.value)
      untracked(() => {
        const open = this.open.value[additions.id] ?? this.#hold(noAdditions("", additions.id));
        open.set(additions);
      });
  }

  /** Takes up what the store has that this tab lacks: from an earlier visit, another tab or a file. */
  catchUp() {
    this.#queue = this.#queue.then(async () => {
      // An item that is damaged stays listed, and opening it says so.
      for (const item of this.#store.ofKind("groups")) await this.#migrate(item).catch(() => {});
      const newest = new Map(
        this.#store
          .ofKind("additions")
          .toReversed()
          .map((item) => [item.key, item]),
      );
      for (const item of newest.values()) await this.#hearOf(item).catch(() => {});
    });
    return this.#queue;
  }

  /**
   * A kept table of their file: one with a finished map, or the one that they were begun on, or any.
   * @param {Additions} additions
   */
  async tableOf(additions) {
    let first;
    let newest;
    for await (const own of this.#tables.all()) {
      if (!areOf(additions, own)) continue;
      if (tableId(own).peek() in additions.maps) return own;
      if (dataKey({ own }) === additions.dataKey) first ??= own;
      newest ??= own;
    }
    return first ?? newest;
  }

  /** @param {Item} item */
  async #hearOf({ id, key }) {
    const open = this.open.peek()[key];
    if (open?.isBehind) open.sync();
    const kept = !open && (await this.#store.read(id));
    if (kept && !this.open.peek()[key]) this.takeUp(kept);
  }

  /** @param {Item} item */
  async #migrate({ id }) {
    const former = await this.#store.read(id);
    if (former?.item.kind !== "groups") return;
    const kept = await migrateGroups(former, this.#tables.all());
    // If the disk is full, they are shown all the same.
    await this.#store
      .migrate(kept)
      .catch(() => this.open.peek()[kept.item.key] || this.takeUp(kept));
  }

  /**
   * @param {Additions} stored
   * @param {Item} [item]
   */
  #hold(stored, item) {
    /** @type {import("./open-item.js").Binding<Additions>} */
    const binding = {
      about: (additions) => ({ kind: "additions", name: titleOf(additions), key: additions.id }),
      pack: (additions) => additions,
      unpack: readAdditions,
      show: (additions) => this.#inHand.put(additions),
      merge: merged,
    };
    const open = new OpenItem(this.#store, binding, stored, item);
    this.open.value = { ...this.open.peek(), [stored.id]: open };
    return open;
  }
}
