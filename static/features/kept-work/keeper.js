/** Keeps the user's tables, talks, code, drawing and groups in the browser, each as an item. */

import { batch, computed, signal, untracked } from "@preact/signals-core";
import { packKeptTable, readKeptTable } from "../../formats/kept-items.js";
import { packScenes, plain, unpackScenes } from "../../formats/scene-file.js";
import { say } from "../../locales/say.js";
import { areVersions, dataKey, gallerySettingsOf, tableKey } from "../../model/data-keys.js";
import { GROUP_COLUMN, joined } from "../../model/groups.js";
import { NO_EDITS } from "../../model/recipe.js";
import { FRESH_START } from "../../model/settings.js";
import { scenesOf } from "../present/scenes.js";
import { dataTitle } from "../shared/wording.js";
import { OpenItem } from "./open-item.js";
import { WorkStore } from "./work-store.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Item, Kept, Kind } from "../../formats/kept-items.js" */
/** @import { Scene } from "../../formats/scene-file.js" */
/** @import { Group } from "../../model/groups.js" */
/** @import { OwnData } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */
/** @import { Binding } from "./open-item.js" */

/** @type {never[]} */
const NONE = [];

/** @type {WeakMap<Lab, Keeper>} */
export const keepers = new WeakMap();

/**
 * For work that is kept as it is.
 * @param {Kind} kind
 * @returns {Binding<any>}
 */
const asItIs = (kind) => ({
  about: () => ({ kind, name: say(`work.kind.${kind}`), key: "" }),
  pack: (value) => (Object.keys(value).length ? value : undefined),
  unpack: (value) => value,
});

/** @param {{ name: string, rows: number[] }[]} stored */
const readGroups = (stored) =>
  stored.map(({ name, rows }) => ({ name, rows: Int32Array.from(rows) }));

/**
 * @param {Group} a
 * @param {Group} b
 */
const areSame = (a, b) => a.name === b.name && String(a.rows) === String(b.rows);

/** @param {Scene[]} scenes */
const talkText = (scenes) => JSON.stringify(packScenes(scenes), plain);

export class Keeper {
  store;
  #lab;
  /** The work in hand. Groups are under the key of their data. @type {Signal<Record<string, OpenItem<any>>>} */
  #open = signal({});
  /** The talk that the open item is of. @type {object | undefined} */
  #talk;

  /**
   * @param {Lab} lab
   * @param {WorkStore} store
   */
  constructor(lab, store) {
    this.#lab = lab;
    this.store = store;
  }

  /** @param {string} key from an address */
  async findTable(key) {
    const kept = await this.store.read(this.store.find("table", key)?.id ?? key);
    return kept?.item.kind === "table" ? readKeptTable(kept.value) : undefined;
  }

  /** Puts an item on screen. The work that it takes the place of stays kept. @param {Item} item */
  async open({ id }) {
    const lab = this.#lab;
    const kept = await this.store.read(id);
    if (!kept) return;
    const { kind, key } = kept.item;
    if (kind === "table") return lab.useTable(readKeptTable(kept.value), FRESH_START);
    this.#takeUp(kept);
    if (kind === "talk") scenesOf(lab).show(0);
    if (kind === "code") lab.set({ panel: "python" });
    if (kind === "drawing") lab.show("draw");
    if (kind === "groups") await this.#showGroups(key);
  }

  /** Brings back what this tab was working on, or else the newest. */
  async restore() {
    const { view } = this.#lab;
    const newestGroups = new Map(
      this.store.items
        .peek()
        .filter(({ kind }) => kind === "groups")
        .toReversed()
        .map((item) => [item.key, item.id]),
    );
    const ids = /** @type {const} */ (["talk", "code", "drawing"]).map(
      (kind) => sessionStorage.getItem(`${this.store.name} ${kind}`) ?? this.store.find(kind)?.id,
    );
    for (const id of [...newestGroups.values(), ...ids]) {
      const kept = id ? await this.store.read(id) : undefined;
      const inHand = {
        talk: scenesOf(this.#lab).list.peek(),
        code: view.typedCode.peek(),
        drawing: view.drawing.peek(),
        groups: view.groups.peek()[kept?.item.key ?? ""],
      };
      if (!kept || Object.keys(Reflect.get(inHand, kept.item.kind) ?? NONE).length) continue;
      try {
        this.#takeUp(kept);
      } catch (error) {
        this.#lab.notify(/** @type {Error} */ (error).message, true); // It stays on the store.
      }
    }
  }

  /** Keeps each change from now on. @param {Scope} scope */
  follow(scope) {
    const { state, view } = this.#lab;
    const scenes = scenesOf(this.#lab);
    scope.watch(() => this.#keep("code", view.typedCode.value, () => asItIs("code"), NO_EDITS));
    scope.watch(() => this.#keep("drawing", view.drawing.value, () => asItIs("drawing"), NONE));
    scope.watch(() => this.#keepTable(state.table.value));
    scope.watch(() =>
      this.#keepTalk(scenes.talk.value, scenes.address.value ? NONE : scenes.list.value),
    );
    scope.watch(() => {
      for (const [key, groups] of Object.entries(view.groups.value))
        this.#keep(key, groups, () => this.#groupsBinding(key), NONE);
    });
    scope.watch(() => this.#hearOfGroups(this.store.items.value));

    const kept = computed(() => {
      const open = this.#open.value;
      const isKept = (/** @type {string} */ kind) =>
        open[kind === "groups" ? state.groupsKey.value : kind]?.isKept.value;
      return ["table", "talk", "code", "drawing", "groups"].filter(isKept).join();
    });
    scope.watch(() => {
      view.kept.value = kept.value.split(",");
    });
    scope.watch(() => {
      for (const kind of ["talk", "code", "drawing"]) {
        const open = this.#open.value[kind];
        const id = open?.item.value?.id ?? "";
        const name = `${this.store.name} ${kind}`;
        if (id || sessionStorage.getItem(name)) sessionStorage.setItem(name, id);
      }
    });
  }

  get isAtRisk() {
    return Object.values(this.#open.peek()).some((open) => open.isAtRisk.peek());
  }

  /**
   * @template Value
   * @param {string} slot
   * @param {Value} value
   * @param {() => Binding<Value>} binding
   * @param {Value} empty
   */
  #keep(slot, value, binding, empty) {
    untracked(() => {
      if (!this.#open.peek()[slot]) this.#hold(slot, new OpenItem(this.store, binding(), empty));
      const open = this.#open.peek()[slot];
      const isStillEmpty = open.value === empty && !Object.keys(value ?? NONE).length;
      if (!isStillEmpty) open.set(value);
    });
  }

  /**
   * @param {string} slot
   * @param {OpenItem<any>} open
   */
  #hold(slot, open) {
    this.#open.value = { ...this.#open.peek(), [slot]: open };
  }

  /** A table never changes, so each is an item of its own, once. @param {OwnData | null} own */
  #keepTable(own) {
    if (!own) return;
    const key = tableKey(own);
    const known = this.store.find("table", key);
    /** @type {Binding<any>} */
    const binding = {
      about: () => ({ kind: "table", name: own.name, key }),
      pack: packKeptTable,
      unpack: readKeptTable,
    };
    const open = new OpenItem(this.store, binding, known ? own : null, known);
    this.#hold("table", open);
    untracked(() => open.set(own));
  }

  /** @returns {Binding<Scene[]>} */
  #talkBinding() {
    const { name } = scenesOf(this.#lab).talk.peek();
    return {
      about: () => ({ kind: "talk", name: name || say("work.kind.talk"), key: "" }),
      pack: (scenes) => (scenes.length ? packScenes(scenes) : undefined),
      unpack: (file) => unpackScenes(file, say("scenes.the_file")),
    };
  }

  /**
   * @param {object} talk
   * @param {Scene[]} scenes none while they are only what an address brought
   */
  #keepTalk(talk, scenes) {
    if (talk === this.#talk) return this.#keep("talk", scenes, () => this.#talkBinding(), NONE);
    this.#talk = talk;
    const open = new OpenItem(this.store, this.#talkBinding(), NONE);
    this.#hold("talk", open);
    if (scenes.length) untracked(() => this.#keepOnce(open, scenes));
  }

  /**
   * A file that was saved from a kept talk is that talk, and no second one.
   * @param {OpenItem<Scene[]>} open
   * @param {Scene[]} scenes
   */
  async #keepOnce(open, scenes) {
    const binding = this.#talkBinding();
    const talks = this.store.items.peek().filter(({ kind }) => kind === "talk");
    for (const { id } of talks) {
      const kept = await this.store.read(id);
      const isSame =
        kept?.value.scenes.length === scenes.length &&
        talkText(binding.unpack(kept.value)) === talkText(scenes);
      if (isSame && this.#open.peek().talk === open && open.value === NONE)
        return this.#hold("talk", new OpenItem(this.store, binding, scenes, kept.item));
    }
    if (open.value === NONE) open.set(scenes);
  }

  /**
   * @param {string} key
   * @returns {Binding<Group[]>}
   */
  #groupsBinding(key) {
    const { state, view } = this.#lab;
    const frame = state.wholeFrame.peek() ?? state.frame.peek();
    const name = frame ? dataTitle(frame.settings, frame.own) : say("own.title");
    return {
      about: () => ({ kind: "groups", name, key }),
      pack: (groups) => groups,
      unpack: readGroups,
      show(groups) {
        view.groups.value = { ...view.groups.peek(), [key]: groups };
      },
      merge(base, mine, theirs) {
        const added = theirs.filter((group) => !base.some((old) => areSame(old, group)));
        const isRenamedInBoth = added.some((group) =>
          mine.some(
            (own) =>
              String(own.rows) === String(group.rows) &&
              !areSame(own, group) &&
              !base.includes(own),
          ),
        );
        const isRemoved = (/** @type {Group} */ group) =>
          base.includes(group) && !theirs.some((other) => areSame(other, group));
        return isRenamedInBoth
          ? undefined
          : joined(
              mine.filter((group) => !isRemoved(group)),
              added,
            );
      },
    };
  }

  /** Groups that another tab has named show here too. @param {Item[]} items */
  #hearOfGroups(items) {
    untracked(async () => {
      for (const { kind, key, id } of items) {
        const open = this.#open.peek()[key];
        if (kind !== "groups") continue;
        if (open?.isBehind) open.sync();
        const kept = !open && (await this.store.read(id));
        if (kept && !this.#open.peek()[key]) this.#takeUp(kept);
      }
    });
  }

  /** @param {Kept} kept */
  #takeUp({ item, value: stored }) {
    const { view } = this.#lab;
    const { kind, key, name } = item;
    const isGroups = kind === "groups";
    /** @type {Binding<any>} */
    const binding = isGroups
      ? this.#groupsBinding(key)
      : kind === "talk"
        ? this.#talkBinding()
        : asItIs(kind);
    const value = binding.unpack(stored);
    const named = { ...binding, about: () => ({ kind, name, key }) };
    batch(() => {
      if (kind === "talk") {
        scenesOf(this.#lab).replace(value, name);
        this.#talk = scenesOf(this.#lab).talk.peek();
      }
      this.#hold(isGroups ? key : kind, new OpenItem(this.store, named, value, item));
      if (kind === "code") view.typedCode.value = value;
      if (kind === "drawing") view.drawing.value = value;
      binding.show?.(value);
    });
  }

  /** @param {string} key of the groups' data */
  async #showGroups(key) {
    const lab = this.#lab;
    const shown = { color: GROUP_COLUMN, panel: "explore" };
    if (key === lab.state.groupsKey.peek()) return lab.set(shown);
    const settings = gallerySettingsOf(key);
    if (settings) return lab.set({ ...FRESH_START, ...settings, ...shown });
    for (const table of this.store.items.peek().filter(({ kind }) => kind === "table")) {
      const own = await this.findTable(table.key);
      if (own && areVersions(dataKey({ settings: lab.state.settings.peek(), own }), key))
        return lab.useTable(own, { ...FRESH_START, ...shown });
    }
    lab.notify(say("work.no_table"));
  }
}

/**
 * Brings back what was kept, and keeps each change from then on.
 * @param {Lab} lab
 * @param {Scope} scope
 * @returns {Promise<Keeper | undefined>} none where storage isn't allowed
 */
export async function keepWork(lab, scope) {
  const { state, view } = lab;
  const store = new WorkStore();
  const keeper = new Keeper(lab, store);
  scope.onClose(() => store.close());
  scope.listen(window, "beforeunload", (event) => {
    const work = [view.typedCode, view.drawing, view.groups].map((each) => each.peek());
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
