import { batch, computed, effect, signal, untracked } from "@preact/signals-core";
import { LIMITS } from "#catalogue";
import { fetchBlob } from "../../engine/assets.js";
import { parseScenes, writeScenes } from "../../formats/scene-file.js";
import { say } from "../../locales/say.js";
import { inRowsOf, joined } from "../../model/groups.js";
import { haveSameData, haveSameStart, isEdited, NO_EDITS } from "../../model/recipe.js";
import { checkFiles } from "../../session/table-files.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scene } from "../../formats/scene-file.js" */

/** The scenes of a talk, and how far it has come. */
class Scenes {
  /** @type {Signal<Scene[]>} */
  list = signal([]);
  /** An index. It lies halfway between two if the scene that was showing has been removed. */
  place = signal(-1);
  /** Whether the list is more than what an address brought, and so is the user's own. */
  isOwn = signal(false);
  /** Whether it has changes that no file holds. */
  isUnsaved = false;
  /** The scene at the place, for as long as the map on screen is of its run. */
  showing = computed(() => {
    const scene = this.list.value[this.place.value];
    const frame = this.#lab.state.frame.value;
    return scene && frame && haveSameStart(scene.frame, frame) ? scene : null;
  });
  #lab;
  #opening = Promise.resolve();
  /** What the last scene put in the editor. */
  #offered = NO_EDITS;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /**
   * What is on screen. Data from an address goes in whole, as the address may not last.
   * @returns {Scene}
   */
  capture() {
    const { state, view } = this.#lab;
    const frame = state.frame.peek();
    const history = state.history.peek();
    if (!frame || !history) throw new Error(say("save.no_map"));
    const settings = {
      ...state.shown.peek(),
      src: "",
      metadata: "",
      recording: "",
      scenes: "",
      step: 0,
    };
    const unrunCode = isEdited(frame) ? frame.edits : frame.unrunCode;
    return {
      caption: "",
      notes: "",
      frame: {
        ...frame,
        settings,
        edits: NO_EDITS,
        unrunCode,
        recorded: undefined,
      },
      curve: history.curve.filter(({ step }) => step <= frame.step),
      camera: view.camera.peek(),
      point: view.pinned.peek(),
      map: state.activeMap.peek(),
      ...(state.groups.peek().length && { groups: state.groups.peek() }),
    };
  }

  /**
   * Takes the same scenes in another order, with other captions, or fewer or more.
   * @param {Scene[]} scenes
   */
  arrange(scenes) {
    const before = this.list.peek();
    const place = this.place.peek();
    /** @param {Scene | undefined} scene */
    const indexOf = (scene) => scenes.findIndex(({ frame }) => frame === scene?.frame);
    const passed = before.filter((scene, i) => i < place && indexOf(scene) >= 0).length;
    const found = indexOf(before[place]);
    this.isUnsaved = scenes.length > 0;
    batch(() => {
      this.list.value = scenes;
      this.isOwn.value = true;
      this.place.value = found >= 0 ? found : place < 0 || !scenes.length ? -1 : passed - 0.5;
    });
  }

  /** Puts what is on screen at the end of the list. */
  add() {
    this.arrange([...this.list.peek(), this.capture()]);
    this.place.value = this.list.peek().length - 1;
  }

  /** Puts scenes that were kept before any that have come since. @param {Scene[]} kept */
  restore(kept) {
    if (!kept.length) return;
    if (this.place.peek() >= 0) this.place.value += kept.length;
    this.list.value = [...kept, ...this.list.peek()];
    this.isOwn.value = true;
  }

  toFile(scenes = this.list.peek()) {
    const file = new Blob([writeScenes(scenes)], { type: "application/json" });
    if (scenes === this.list.peek()) this.isUnsaved = false;
    return file;
  }

  /**
   * Has a file's scenes in the list, once.
   * @param {File | string} source a file, or its address
   * @returns {Promise<number>} the index of its first
   */
  async include(source) {
    const isFile = source instanceof File;
    const find = () => this.list.peek().findIndex(({ address }) => address === source);
    if (find() >= 0) return find();
    if (isFile) checkFiles([source]);
    const name = isFile ? source.name : say("scenes.the_file");
    const blob = isFile
      ? source
      : await fetchBlob(source, say("download.the_scenes"), undefined, LIMITS.fileBytes);
    const read = parseScenes(await blob.text(), name);
    if (find() >= 0) return find();
    // An address can come from a link or an attribute, and those never bring code.
    const added = isFile
      ? read
      : read.map(({ frame, ...scene }) => ({
          ...scene,
          address: source,
          frame: { ...frame, unrunCode: frame.unrunCode && NO_EDITS },
        }));
    const kept = isFile || this.isOwn.peek() ? this.list.peek() : [];
    batch(() => {
      if (!kept.length) this.place.value = -1;
      this.list.value = [...kept, ...added];
      if (isFile) this.isOwn.value = true;
    });
    return kept.length;
  }

  /**
   * Shows a file's first scene, unless other data is chosen while it is read.
   * @param {File | string} source
   */
  open(source) {
    const isLatest = this.#lab.claimData();
    this.#opening = this.include(source).then((first) => {
      if (isLatest()) this.show(first);
    });
    return this.#opening;
  }

  /** Resolves when the last file that was asked for has come, or failed to. */
  whenOpen() {
    return this.#opening.catch(() => {});
  }

  /** For scripts, which may ask before the file has come. @param {number} index */
  async goTo(index) {
    await this.#opening.catch((error) => {
      if (!this.list.peek().length) throw error;
    });
    if (Number.isInteger(index) && this.show(index)) return;
    throw new RangeError(
      say("script.bad_scene", { got: String(index), scenes: this.list.peek().length }),
    );
  }

  /**
   * Goes back from a part of some data to the map that it was taken from, with the part's groups.
   * @param {Scene} whole
   */
  returnTo({ frame, curve, camera }) {
    const { state, view } = this.#lab;
    const named = inRowsOf(frame.data, state.groups.peek(), state.data.peek());
    batch(() => {
      this.#lab.showSaved(frame, curve);
      view.camera.value = camera;
    });
    this.#addGroups(named);
  }

  /** @param {import("../../model/groups.js").Group[]} added */
  #addGroups(added) {
    const old = this.#lab.state.groups.peek();
    const all = joined(old, added);
    if (all.length > old.length) this.#lab.setGroups(all);
  }

  /** The index of the scene before or after the place. @param {number} direction */
  beside(direction) {
    const place = this.place.value;
    return direction > 0 ? Math.floor(place + 1) : Math.ceil(place - 1);
  }

  /**
   * @param {number} index
   * @returns {boolean} whether there is such a scene
   */
  show(index) {
    const scene = this.list.peek()[index];
    if (!scene) return false;
    const { view } = this.#lab;
    const shown = this.#lab.state.frame.peek();
    const code = scene.frame.unrunCode ?? NO_EDITS;
    batch(() => {
      if (shown && haveSameData(shown, scene.frame)) view.leaps.value++;
      this.#lab.showSaved(scene.frame, scene.curve);
      this.place.value = index;
      view.camera.value = scene.camera;
      view.pinned.value = scene.point;
      view.chosenMap.value = scene.map;
      this.#addGroups(scene.groups ?? []);
      // Code from a file is never run unasked, and never replaces what the user has typed.
      const typed = Object.entries(view.typedCode.peek()).filter(
        ([name, text]) => text !== this.#offered[name],
      );
      view.typedCode.value = { ...code, ...Object.fromEntries(typed) };
      this.#offered = Object.fromEntries(
        Object.entries(code).filter(([name]) => !typed.some(([key]) => key === name)),
      );
      if (Object.keys(this.#offered).length) this.#lab.notify(say("scenes.has_code"));
    });
    return true;
  }
}

/** @type {WeakMap<Lab, Scenes>} */
const scenesByLab = new WeakMap();

/** @param {Lab} lab */
export function scenesOf(lab) {
  const scenes = scenesByLab.get(lab) ?? new Scenes(lab);
  scenesByLab.set(lab, scenes);
  return scenes;
}

/** Opens the file that the `scenes` setting names, whenever that changes. @param {Lab} lab */
export function followScenesSetting(lab) {
  const address = computed(() => lab.state.settings.value.scenes);
  effect(() => {
    // While the page opens its own address, that decides which scene is shown.
    if (address.value && !lab.state.opening.peek()?.isHeld)
      untracked(() => lab.tell(scenesOf(lab).open(address.peek())));
  });
}
