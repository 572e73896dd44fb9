/** The talk in hand, kept in step with its item. */
import { batch, signal, untracked } from "@preact/signals-core";
import { plain } from "../../formats/pack-scenes.js";
import { packTalk, unpackTalk } from "../../formats/talk-file.js";
import { say } from "../../locales/say.js";
import { scenesOf } from "../scenes/scenes.js";
import { OpenItem } from "./open-item.js";

/** @import { Kept } from "../../formats/kept-items.js" */
/** @import { Scene } from "../../formats/scene-file.js" */
/** @import { Binding } from "./open-item.js" */

/** @type {Scene[]} */
const NONE = [];

/** @param {unknown} file */
const unpack = (file) => unpackTalk(file, say("scenes.the_file"));

/**
 * @param {string} name
 * @returns {Binding<Scene[]>}
 */
const bindingFor = (name) => ({
  about: () => ({ kind: "talk", name: name || say("work.kind.talk"), key: "" }),
  pack: (scenes) => (scenes.length ? packTalk(scenes) : undefined),
  unpack,
});

/** @param {Scene[]} scenes */
const talkText = (scenes) => JSON.stringify(packTalk(scenes), plain);

/**
 * @param {any} stored
 * @param {Scene[]} scenes
 */
function isSameTalk(stored, scenes) {
  try {
    return stored.scenes.length === scenes.length && talkText(unpack(stored)) === talkText(scenes);
  } catch {
    return false; // It is damaged, which opening it will say.
  }
}

export class KeptTalk {
  open;
  #store;
  #scenes;
  /** The talk that the open item is of. @type {object | undefined} */
  #talk;

  /**
   * @param {import("../../session/lab.js").Lab} lab
   * @param {import("./work-store.js").WorkStore} store
   */
  constructor(lab, store) {
    this.#store = store;
    this.#scenes = scenesOf(lab);
    this.open = signal(new OpenItem(store, bindingFor(""), NONE));
  }

  get isEmpty() {
    return !this.#scenes.list.peek().length;
  }

  /** @param {Kept} kept */
  takeUp({ item, value }) {
    const scenes = unpack(value);
    batch(() => {
      this.#scenes.replace(scenes, item.name);
      this.#talk = this.#scenes.talk.peek();
      this.open.value = new OpenItem(this.#store, bindingFor(item.name), scenes, item);
    });
  }

  /** For an effect. Scenes that are only what an address brought aren't kept. */
  keep() {
    const talk = this.#scenes.talk.value;
    const { address, list } = this.#scenes;
    const scenes = address.value || !list.value.length ? NONE : list.value;
    untracked(() => {
      if (talk === this.#talk) return this.open.value.set(scenes);
      this.#talk = talk;
      this.open.value = new OpenItem(this.#store, bindingFor(talk.name), NONE);
      if (scenes.length) this.#keepOnce(scenes, talk.name);
    });
  }

  /**
   * A file that was saved from a kept talk is that talk, and no second one.
   * @param {Scene[]} scenes
   * @param {string} name
   */
  async #keepOnce(scenes, name) {
    const open = this.open.peek();
    for (const { id } of this.#store.ofKind("talk")) {
      const kept = await this.#store.read(id);
      const isStillOpen = this.open.peek() === open && open.value === NONE;
      if (kept && isStillOpen && isSameTalk(kept.value, scenes)) {
        this.open.value = new OpenItem(this.#store, bindingFor(name), scenes, kept.item);
        return;
      }
    }
    if (open.value === NONE) open.set(scenes);
  }
}
