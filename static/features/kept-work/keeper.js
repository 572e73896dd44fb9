/** Keeps the user's work in the browser, and brings it back. Each kind of work has its own file. */

import { computed, untracked } from "@preact/signals-core";
import { damage } from "../../formats/schema.js";
import { say } from "../../locales/say.js";
import { gallerySettingsOf } from "../../model/data-keys.js";
import { GROUP_COLUMN } from "../../model/groups.js";
import { tableId } from "../../model/ids.js";
import { differ, FRESH_START, RUN_NAMES } from "../../model/settings.js";
import { dotsOf } from "../drawing/dots.js";
import { typedCodeOf } from "../edit-code/typed-code.js";
import { scenesOf } from "../scenes/scenes.js";
import { isKeepingTableOf, keptKindsOf } from "../shared/kept-note.js";
import { finishedMapOf, keepFinishedMaps, showFinishedMap } from "./finished-map.js";
import { KeptAdditions } from "./kept-additions.js";
import { KeptDraft } from "./kept-draft.js";
import { KeptTables } from "./kept-tables.js";
import { KeptTalk } from "./kept-talk.js";
import { WorkStore } from "./work-store.js";

/** @import { Changes } from "../../model/settings.js" */
/** @import { Item } from "../../formats/kept-items.js" */
/** @import { Additions } from "../../model/additions.js" */
/** @import { OwnData } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/** @type {WeakMap<Lab, Keeper>} */
export const keepers = new WeakMap();

export class Keeper {
  store;
  tables;
  #lab;
  #additions;
  /** The kinds of which a tab works on one at a time. @type {Record<string, KeptTalk | KeptDraft>} */
  #inHand;

  /**
   * @param {Lab} lab
   * @param {WorkStore} store
   */
  constructor(lab, store) {
    this.#lab = lab;
    this.store = store;
    this.tables = new KeptTables(store);
    this.#additions = new KeptAdditions(lab, store, this.tables);
    this.#inHand = {
      talk: new KeptTalk(lab, store),
      code: new KeptDraft(store, "code", typedCodeOf(lab)),
      drawing: new KeptDraft(store, "drawing", dotsOf(lab)),
    };
  }

  /** Puts an item on screen. The work that it takes the place of stays kept. @param {Item} item */
  async open({ id, kind, name }) {
    const lab = this.#lab;
    /** @param {unknown} error */
    const fail = (error) => Promise.reject(damage(error, name, say("damage.file")));
    if (kind === "table") return this.#showTable(await this.tables.find(id).catch(fail));
    const kept = await this.store.read(id);
    if (!kept) return;
    if (!this.#inHand[kind]) {
      const takeUp = async () => this.#additions.takeUp(kept);
      return this.#showAdditions(await takeUp().catch(fail));
    }
    this.#inHand[kind].takeUp(kept);
    if (kind === "talk") scenesOf(lab).show(0);
    if (kind === "code") lab.set({ panel: "python" });
    if (kind === "drawing") lab.show("draw");
  }

  /**
   * Shows a table's finished map, if the one that is kept has these settings.
   * @param {OwnData} own
   * @param {import("../../model/settings.js").Settings} settings
   */
  showIfFinished(own, settings) {
    const scene = finishedMapOf(this.#lab, own);
    if (!scene || differ(scene.frame.settings, settings, RUN_NAMES)) return false;
    showFinishedMap(this.#lab, scene);
    return true;
  }

  /** Brings back what this tab was working on, or else the newest. */
  async restore() {
    await this.#additions.catchUp();
    for (const [kind, work] of Object.entries(this.#inHand)) {
      const id = sessionStorage.getItem(this.#noteOf(kind)) ?? this.store.ofKind(kind)[0]?.id;
      const kept = id && (await this.store.read(id));
      try {
        if (kept && work.isEmpty) work.takeUp(kept);
      } catch (error) {
        this.#lab.notify(/** @type {Error} */ (error).message, true); // It stays on the store.
      }
    }
  }

  /** Keeps each change from now on. @param {Scope} scope */
  follow(scope) {
    const { state } = this.#lab;
    for (const [kind, work] of Object.entries(this.#inHand)) {
      scope.watch(() => work.keep());
      scope.watch(() => {
        const id = work.open.value.item.value?.id ?? "";
        const note = this.#noteOf(kind);
        if (id || sessionStorage.getItem(note)) sessionStorage.setItem(note, id);
      });
    }
    scope.watch(() => {
      const own = state.table.value;
      if (own) untracked(() => this.tables.keep(own));
    });
    scope.watch(() => this.#additions.keep());
    scope.onClose(this.store.items.subscribe(() => this.#additions.catchUp()));
    keepFinishedMaps(this.#lab, scope, this.tables);

    const kept = computed(() => this.#keptKinds().join());
    scope.watch(() => {
      keptKindsOf(this.#lab).value = kept.value.split(",");
      isKeepingTableOf(this.#lab).value = this.tables.writing.value > 0;
    });
  }

  /** Whether closing the tab would lose something. */
  get isAtRisk() {
    const items = [
      ...Object.values(this.#inHand).map(({ open }) => open.peek()),
      ...Object.values(this.#additions.open.peek()),
    ];
    return !!this.tables.unwritten.peek() || items.some(({ isAtRisk }) => isAtRisk.peek());
  }

  /** Where this tab notes which item of a kind it has open. @param {string} kind */
  #noteOf(kind) {
    return `${this.store.name} ${kind}`;
  }

  #keptKinds() {
    const { state, additions } = this.#lab;
    const own = state.table.value;
    const kinds = Object.keys(this.#inHand).filter(
      (kind) => this.#inHand[kind].open.value.isKept.value,
    );
    if (own && this.tables.has(tableId(own).value)) kinds.push("table");
    if (this.#additions.open.value[additions.current.value?.id ?? ""]?.isKept.value)
      kinds.push("additions");
    return kinds;
  }

  /**
   * @param {OwnData | undefined} own
   * @param {Changes} [changes]
   */
  #showTable(own, changes = {}) {
    const lab = this.#lab;
    if (!own) return lab.notify(say("work.no_table"));
    const scene = finishedMapOf(lab, own);
    if (!scene) return lab.useTable(own, { ...FRESH_START, ...changes });
    showFinishedMap(lab, scene);
    // Regions that were renamed are groups too, and show best as they were left.
    lab.set({ ...changes, ...(scene.regions && { color: scene.frame.settings.color }) });
  }

  /** @param {Additions} additions */
  async #showAdditions(additions) {
    const lab = this.#lab;
    const shown = additions.groups.length ? { color: GROUP_COLUMN, panel: "explore" } : {};
    if (additions.id === lab.additions.current.peek()?.id) return lab.set(shown);
    const settings = gallerySettingsOf(additions.dataKey);
    if (settings) return lab.set({ ...FRESH_START, ...settings, ...shown });
    this.#showTable(await this.#additions.tableOf(additions), shown);
  }
}

/**
 * Brings back what was kept, and keeps each change from then on.
 * @param {Lab} lab
 * @param {Scope} scope
 * @returns {Promise<Keeper | undefined>} none where storage isn't allowed
 */
export async function keepWork(lab, scope) {
  const { state } = lab;
  const store = new WorkStore();
  const keeper = new Keeper(lab, store);
  scope.onClose(() => store.close());
  scope.listen(window, "beforeunload", (event) => {
    const work = [typedCodeOf(lab), dotsOf(lab), lab.additions.all].map((each) => each.peek());
    const hasWork =
      scenesOf(lab).isUnsaved ||
      state.table.peek() ||
      work.some((each) => Object.keys(each).length);
    if (keepers.has(lab) ? keeper.isAtRisk : hasWork) event.preventDefault();
  });
  try {
    await store.open();
    await keeper.restore();
  } catch {
    return undefined;
  }
  keepers.set(lab, keeper);
  keeper.follow(scope);
  return keeper;
}
