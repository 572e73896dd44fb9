/** The element, on any Python: wiring only. */

import { computed, untracked } from "@preact/signals-core";
import { nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { talkToHost } from "../features/host/host.js";
import { followLanguage, isAwaitingWords } from "../features/host/language.js";
import { followSavedLook } from "../features/host/saved-look.js";
import { followTheme } from "../features/host/theme.js";
import { openFiles, openSentences } from "../features/import/open-files.js";
import { acceptKeys } from "../features/keyboard/keys.js";
import { followData } from "../features/map/follow-data.js";
import { keepOffline } from "../features/offline/offline.js";
import { followFullScreen } from "../features/present/full-screen.js";
import { followScenesSetting, scenesOf } from "../features/scenes/scenes.js";
import { followAddress } from "../features/share/address.js";
import { ATTRIBUTES, changesFromAttribute, settingsAttributes } from "../formats/attributes.js";
import { say, spoken } from "../locales/say.js";
import { rowsToData } from "../model/rows.js";
import { applyChanges } from "../model/settings.js";
import { Lab } from "../session/lab.js";
import { snapshotOf } from "../session/snapshot.js";
import { mount, Scope } from "../ui/component.js";
import { reducedMotion } from "../ui/preferences.js";
import { screen } from "./layout.js";
import { SHEET } from "./styles.js";

/** @import { RootPart } from "lit-html" */

/**
 * Another language builds the panels anew, as some of their words are set once.
 * @type {import("../features/shared/component.js").Component}
 */
const inLanguage = (lab) => () =>
  isAwaitingWords.value ? nothing : keyed(spoken.value.tag, mount(lab, screen));

/**
 * Only the whole page keeps work, so an embed never downloads the code.
 * @param {Lab} lab
 * @param {Scope} scope
 */
const keepWork = (lab, scope) =>
  import("../features/kept-work/keeper.js").then(
    (module) => module.keepWork(lab, scope),
    () => undefined, // The page says that nothing is kept.
  );

/** For the project's own kinds of element. @type {WeakMap<Element, Lab>} */
export const labOf = new WeakMap();

export class LabElement extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  #lab;
  #scope = new Scope();
  /** @type {RootPart | null} */
  #view = null;

  /** @param {import("../session/live/python-lease.js").Engines} engines */
  constructor(engines) {
    super();
    this.#lab = new Lab(engines, (type, error) =>
      this.#emit(type, error ? { message: error.message } : this.snapshot()),
    );
    this.#lab.withVectors = async (own, signal) =>
      (await import("../features/encode/encoded-tables.js")).withTextVectors(
        this.#lab,
        own,
        signal,
      );
    this.#lab.encodeTerms = async (terms, model) =>
      (await import("../features/encode/encoder.js")).encodeTerms(terms, model);
    labOf.set(this, this.#lab);
    followScenesSetting(this.#lab);
    this.#lab.root = this.attachShadow({ mode: "open" });
    this.#lab.root.adoptedStyleSheets = [SHEET];
  }

  connectedCallback() {
    const lab = this.#lab;
    const scope = this.#scope;
    const { state, view } = lab;
    const mode = this.getAttribute("mode") ?? "";
    lab.kind.value = mode;

    const territory = lab.mode === "inline" ? this : document;
    acceptKeys(lab, scope, territory);
    for (const type of ["click", "input", "keyup"]) scope.listen(this, type, () => lab.touch());
    scope.watch(() => {
      if (state.frame.value) untracked(() => this.#emit("frame", this.snapshot()));
    });
    let selection = view.selection.peek();
    scope.watch(() => {
      const before = selection;
      selection = view.selection.value;
      if (selection !== before && selection.size + before.size)
        untracked(() => this.#emit("select", this.snapshot()));
    });

    const isFirst = !this.#view;
    if (isFirst && mode.endsWith("figure")) this.attributeChangedCallback("look", null);
    if (mode === "page" || mode === "frame") {
      followAddress(lab, scope, lab.mode === "page" ? keepWork(lab, scope) : undefined, isFirst);
    } else if (isFirst) lab.set({}, { opening: {}, quietly: true });
    if (lab.mode !== "page") followSavedLook(lab, scope, this);
    if (lab.mode === "frame") talkToHost(scope, this);
    followLanguage(lab, scope, this);
    followData(lab, scope);
    const lookAgain = followTheme(lab, scope, this);
    if (this.#view) this.#view.setConnected(true);
    else this.#view = render(mount(lab, inLanguage), /** @type {ShadowRoot} */ (this.shadowRoot));
    lab.setConnected(true);
    this.#sleepOffScreen(lookAgain);
    this.#autoplay();
    followFullScreen(lab, scope, this);
    if (lab.mode !== "page") return;
    lab.ready().catch(() => {}); // A failure is shown on the map.
    keepOffline();
  }

  /** @param {() => void} onMove is told whenever it comes or goes */
  #sleepOffScreen(onMove) {
    const observer = new IntersectionObserver((entries) => {
      this.#lab.setVisible(this.#lab.staysAwake || !!entries.at(-1)?.isIntersecting);
      onMove();
    });
    observer.observe(this);
    this.#scope.onClose(() => observer.disconnect());
  }

  /** It never downloads Python: it starts once there is a run to play. */
  #autoplay() {
    const { state } = this.#lab;
    const isRecordedRun = () =>
      state.frame.value?.recorded?.as === "sweep" ||
      (!!state.frame.value?.recorded && Number(state.history.value?.frames.length) > 1);
    const isDue = computed(
      () =>
        state.settings.value.autoplay &&
        (state.history.value?.frames[0].step === 0 || isRecordedRun()),
    );
    this.#scope.watch(() => {
      if (isDue.value && !reducedMotion.matches) untracked(() => this.#lab.run());
    });
  }

  disconnectedCallback() {
    this.#scope.close();
    this.#view?.setConnected(false);
    this.#lab.setConnected(false);
  }

  /**
   * @param {string} name
   * @param {string | null} oldValue
   */
  attributeChangedCallback(name, oldValue) {
    const changes = changesFromAttribute(settingsAttributes(this), name, oldValue);
    this.#lab.set(changes, { quietly: true });
  }

  /** Resolves when Python is live. Reading it starts the download. */
  get ready() {
    return this.#lab.ready();
  }

  /**
   * Acts as the matching controls do. If any value is bad, nothing changes.
   * @param {Record<string, unknown>} changes
   */
  async set(changes) {
    const { problems } = applyChanges(this.#lab.state.settings.peek(), changes);
    if (problems.length) throw new RangeError(problems.join(" "));
    this.#lab.set(changes);
    await this.#done();
  }

  run() {
    this.#lab.run();
    this.#lab.allow();
  }

  pause() {
    this.#lab.pause();
  }

  async step(n = 1) {
    if (!Number.isInteger(n) || n < 0)
      throw new RangeError(say("script.bad_steps", { got: String(n) }));
    this.#lab.step(n, n > 0);
    await this.#done();
  }

  async reset() {
    this.#lab.reset();
    await this.#done();
  }

  /** @param {ArrayLike<number>[] | string[] | File | ArrayLike<File>} input rows of numbers, sentences, a table's files, or pictures */
  async load(input) {
    const items =
      input instanceof File ? [input] : Array.from(/** @type {ArrayLike<any>} */ (input ?? []));
    if (items[0] instanceof File) {
      const loading = openFiles(this.#lab, items);
      this.#lab.tell(loading);
      await loading;
    } else if (typeof items[0] === "string") openSentences(this.#lab, items);
    else this.#lab.useTable(rowsToData(items));
    await this.#done();
  }

  /** Places one more sentence on a map of sentences, and says where. @param {string} sentence */
  async add(sentence) {
    return (await import("../features/encode/add-sentence.js")).addSentence(this.#lab, sentence);
  }

  /** Shows a scene of the `scenes` file, or of those loaded. @param {number} index from 0 */
  async showScene(index) {
    await scenesOf(this.#lab).goTo(index);
  }

  /**
   * Picks out some points, and fades the rest. None lets go of all.
   * @param {Iterable<number>} rows from 0
   */
  async select(rows) {
    const chosen = [...(rows ?? [])];
    await scenesOf(this.#lab).whenOpen();
    if (this.#lab.state.opening.peek() || chosen.length) await this.#lab.withMap();
    const points = this.#lab.state.data.peek()?.points ?? 0;
    const bad = chosen.findIndex((row) => !Number.isInteger(row) || row < 0 || row >= points);
    if (bad >= 0)
      throw new RangeError(say("script.bad_row", { last: points - 1, got: String(chosen[bad]) }));
    this.#lab.view.selection.value = new Set(chosen);
  }

  snapshot() {
    return snapshotOf(this.#lab);
  }

  /** Waits for what a script has asked. Unlike a link, a script is never asked about the cost. */
  #done() {
    this.#lab.allow();
    return this.#lab.settled();
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
