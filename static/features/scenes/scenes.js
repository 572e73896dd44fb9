import { batch, computed, effect, signal, untracked } from "@preact/signals-core";
import { LIMITS } from "#catalogue";
import { fetchBlob } from "../../engine/assets.js";
import { parseScenes, writeScenes } from "../../formats/scene-file.js";
import { say } from "../../locales/say.js";
import { withoutWhole } from "../../model/additions.js";
import { joined } from "../../model/groups.js";
import { haveSameData, haveSameStart, isEdited, NO_EDITS } from "../../model/recipe.js";
import { checkFiles, fileName } from "../../session/table-files.js";
import { typedCodeOf } from "../edit-code/typed-code.js";
import { keptKindsOf } from "../shared/kept-note.js";
import { perLab } from "../shared/per-lab.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scene } from "../../formats/scene-file.js" */

/** The scenes of a talk, and how far it has come. */
class Scenes {
  /** @type {Signal<Scene[]>} */
  list = signal([]);
  /** An index. It lies halfway between two if the scene that was showing has been removed. */
  place = signal(-1);
  /** Where the list came from, for as long as it is unchanged. With none, it is the user's own. */
  address = signal("");
  /** A new object for each talk that is opened or begun. @type {Signal<{ name: string }>} */
  talk = signal({ name: "" });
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
      scene: 0,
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
      ...(view.regions.peek() && { regions: view.regions.peek()?.levels }),
      ...(state.groups.peek().length && {
        groups: withoutWhole(state.groups.peek()),
      }),
      ...(state.sentences.peek().length && { sentences: withoutWhole(state.sentences.peek()) }),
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
    const indexOf = (scene) => scenes.findIndex(({ frame }) => frame.maps === scene?.frame.maps);
    const passed = before.filter((scene, i) => i < place && indexOf(scene) >= 0).length;
    const found = indexOf(before[place]);
    this.isUnsaved = scenes.length > 0;
    batch(() => {
      this.list.value = scenes;
      this.address.value = "";
      this.place.value = found >= 0 ? found : place < 0 || !scenes.length ? -1 : passed - 0.5;
    });
  }

  /** Puts what is on screen at the end of the list. */
  add() {
    this.arrange([...this.list.peek(), this.capture()]);
    this.place.value = this.list.peek().length - 1;
  }

  /**
   * Takes up another talk. Talks are never mixed.
   * @param {Scene[]} scenes
   * @param {string} name
   */
  replace(scenes, name, address = "") {
    const isAtRisk = this.isUnsaved && !keptKindsOf(this.#lab).peek().includes("talk");
    if (isAtRisk && !confirm(say("scenes.sure"))) throw new Error(say("script.cancelled"));
    this.isUnsaved = false;
    batch(() => {
      this.talk.value = { name };
      this.address.value = address;
      this.list.value = scenes;
      this.place.value = -1;
    });
  }

  toFile(scenes = this.list.peek()) {
    const file = new Blob([writeScenes(scenes)], { type: "application/json" });
    if (scenes === this.list.peek()) this.isUnsaved = false;
    return file;
  }

  /**
   * Makes a file's scenes the talk, unless they are that already.
   * @param {File | string} source a file, or its address
   */
  async load(source) {
    if (source instanceof File) {
      checkFiles([source]);
      return this.replace(parseScenes(await source.text(), source.name), source.name);
    }
    if (this.address.peek() === source) return;
    const blob = await fetchBlob(source, say("download.the_scenes"), undefined, LIMITS.fileBytes);
    // An address can come from a link or an attribute, and those never bring code.
    const read = parseScenes(await blob.text(), say("scenes.the_file")).map(
      ({ frame, ...scene }) => ({
        ...scene,
        frame: { ...frame, unrunCode: frame.unrunCode && NO_EDITS },
      }),
    );
    const name = source.startsWith("data:") ? "" : fileName(source);
    if (this.address.peek() !== source) this.replace(read, name ?? "", source);
  }

  /**
   * Shows one of a file's scenes, unless other data is chosen while it is read.
   * @param {File | string} source
   */
  open(source, index = 0) {
    const isLatest = this.#lab.claimData();
    this.#opening = this.load(source).then(() => {
      if (isLatest() && !this.show(index)) this.show(0);
    });
    return this.#opening;
  }

  /** What a link needs, to open the scene that is on screen. */
  get linkSettings() {
    const isLinked = !!this.address.value && !!this.showing.value;
    const { value: place } = this.place;
    return { scenes: isLinked ? this.address.value : "", scene: isLinked ? place + 1 : 0 };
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
   * Goes back from a part of some data to the map that it was taken from.
   * @param {Scene} whole
   */
  returnTo({ frame, curve, camera }) {
    batch(() => {
      this.#lab.showSaved(frame, curve);
      this.#lab.view.camera.value = camera;
    });
  }

  /** @param {import("../../model/groups.js").Group[]} added */
  #addGroups(added) {
    const old = this.#lab.state.groups.peek();
    const all = joined(old, added);
    if (all.length > old.length) this.#lab.additions.setGroups(all);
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
      this.#lab.additions.addSentences(scene.sentences ?? []);
      if (scene.regions)
        view.regions.value = {
          levels: scene.regions,
          positions: scene.frame.maps[scene.map].positions,
        };
      // Code from a file is never run unasked, and never replaces what the user has typed.
      const typed = Object.entries(typedCodeOf(this.#lab).peek()).filter(
        ([name, text]) => text !== this.#offered[name],
      );
      typedCodeOf(this.#lab).value = { ...code, ...Object.fromEntries(typed) };
      this.#offered = Object.fromEntries(
        Object.entries(code).filter(([name]) => !typed.some(([key]) => key === name)),
      );
      if (Object.keys(this.#offered).length) this.#lab.notify(say("scenes.has_code"));
    });
    return true;
  }
}

export const scenesOf = perLab((lab) => new Scenes(lab));

/** Opens the file that the `scenes` setting names, whenever that changes. @param {Lab} lab */
export function followScenesSetting(lab) {
  const address = computed(() => lab.state.settings.value.scenes);
  const scene = computed(() => lab.state.settings.value.scene);
  effect(() => {
    // While the page opens its own address, that decides which scene is shown.
    if (address.value && !lab.state.opening.peek()?.isHeld)
      untracked(() => lab.tell(scenesOf(lab).open(address.peek(), scene.peek() - 1)));
  });
}
