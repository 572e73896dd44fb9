import { batch, computed, effect, signal, untracked } from "@preact/signals-core";
import { LIMITS } from "#catalogue";
import { fetchBlob } from "../../engine/assets.js";
import { say } from "../../locales/say.js";
import { withoutWhole } from "../../model/additions.js";
import { joined } from "../../model/groups.js";
import { reachOf } from "../../model/methods.js";
import { haveSameData, haveSameStart, isEdited, NO_EDITS } from "../../model/recipe.js";
import { differ, SLIDERS } from "../../model/settings.js";
import { checkFiles, fileName } from "../../session/table-files.js";
import { typedCodeOf } from "../edit-code/typed-code.js";
import { keptKindsOf } from "../shared/kept-note.js";
import { showSlide } from "../shared/listening.js";
import { perLab } from "../shared/per-lab.js";
import { framesTo, slidesOf, wordsOf } from "./clicks.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scene } from "../../formats/scene-file.js" */

/**
 * @param {Blob} file
 * @param {string} name
 */
async function readScenes(file, name) {
  const { parseScenes } = await import("../../formats/talk-file.js");
  return parseScenes(await file.text(), name);
}

/**
 * An address can come from a link or an attribute, and those never bring code.
 * @param {Scene} scene
 * @returns {Scene}
 */
const withoutCode = ({ frame, clicks, ...scene }) => ({
  ...scene,
  frame: { ...frame, unrunCode: frame.unrunCode && NO_EDITS },
  clicks: clicks?.map(withoutCode),
});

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
  #click = signal(0);
  /** Those of the scene at the place. */
  slides = computed(() => slidesOf(this.list.value[this.place.value]));
  /** How many of its clicks are done. It follows a view's stages when they are turned by hand. */
  click = computed(() => {
    const slides = this.slides.value;
    const now = this.#lab.state.settings.value;
    const click = Math.max(0, Math.min(this.#click.value, slides.length - 1));
    /** @param {Scene} [slide] */
    const isAt = (slide) => slide && !differ(slide.frame.settings, now, ["panel", "stage", "beat"]);
    const isTurned = slides[click]?.frame.settings.panel === now.panel && !isAt(slides[click]);
    return isTurned && slides.some(isAt) ? slides.findIndex(isAt) : click;
  });
  slide = computed(() => this.slides.value.at(this.click.value));
  /** The slide, for as long as the map on screen is of its run. */
  showing = computed(() => {
    const slide = this.slide.value;
    const frame = this.#lab.state.frame.value;
    return slide && frame && haveSameStart(slide.frame, frame) ? slide : null;
  });
  caption = computed(() => this.latest("caption"));
  /** The slides that should be ready: this scene's and the next one's. */
  upcoming = computed(() => [
    ...this.slides.value,
    ...slidesOf(this.list.value[Math.floor(this.place.value + 1)]),
  ]);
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
        answers: undefined,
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

  /** A click with no words of its own keeps those before it. @param {"caption" | "notes"} field */
  latest(field) {
    const done = this.slides.value.slice(0, this.click.value + 1);
    return done.map((slide) => wordsOf(slide)[field]).findLast(Boolean) ?? "";
  }

  /** Says how far the talk has come, and shows nothing. @param {number} place */
  moveTo(place, click = 0) {
    batch(() => {
      this.place.value = place;
      this.#click.value = click;
    });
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
      this.moveTo(-1);
    });
  }

  /**
   * Makes a file's scenes the talk, unless they are that already.
   * @param {File | string} source a file, or its address
   */
  async load(source) {
    if (source instanceof File) {
      checkFiles([source]);
      return this.replace(await readScenes(source, source.name), source.name);
    }
    if (this.address.peek() === source) return;
    const blob = await fetchBlob(source, say("download.the_scenes"), undefined, LIMITS.fileBytes);
    const read = (await readScenes(blob, say("scenes.the_file"))).map(withoutCode);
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

  /** Where a click back or on leads, if anywhere. @param {number} direction */
  beside(direction) {
    const now = this.place.value;
    const click = this.click.value + direction;
    if (this.slides.value[click]) return { place: now, click };
    const place = direction > 0 ? Math.floor(now + 1) : Math.ceil(now - 1);
    const { length } = slidesOf(this.list.value[place]);
    return length ? { place, click: direction > 0 ? 0 : length - 1 } : null;
  }

  /**
   * Does one click, or undoes it. It waits for nothing, so no press is ever lost.
   * @param {number} direction
   * @returns {boolean} whether there is one
   */
  turn(direction) {
    const next = this.beside(direction);
    return !!next && this.show(next.place, next.click, direction > 0);
  }

  /**
   * @param {number} index
   * @param {number} click
   * @param {boolean} showsTheWay whether the map moves as it did for the author
   * @returns {boolean} whether there is such a slide
   */
  show(index, click = 0, showsTheWay = false) {
    const slides = slidesOf(this.list.peek()[index]);
    const scene = slides[click];
    if (!scene) return false;
    const { view } = this.#lab;
    const shown = this.#lab.state.frame.peek();
    const code = scene.frame.unrunCode ?? NO_EDITS;
    const name = reachOf(scene.frame.settings);
    const before = slides[click - 1]?.frame;
    const from = before && differ(before.settings, scene.frame.settings, [name]) ? before : null;
    const { slide } = scene.frame.settings;
    // A scene that brings in its slider late is about its map, which the links would cover.
    const hasLinks = slide === slides[0].frame.settings.slide && (from || slide === SLIDERS);
    batch(() => {
      if (shown && haveSameData(shown, scene.frame)) view.leaps.value++;
      this.#lab.showSaved(scene.frame, scene.curve, showsTheWay ? framesTo(scene) : []);
      this.moveTo(index, click);
      showSlide(this.#lab, hasLinks ? { name, from, of: scene.frame } : null);
      view.hovered.value = -1;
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
