/** The <tsne-lab> element: wiring only. */
import { computed, untracked } from "@preact/signals-core";
import { render } from "lit-html";
import { RULES } from "#catalogue";
import base from "./css/base.css";
import controls from "./css/controls.css";
import dialogs from "./css/dialogs.css";
import layoutStyle from "./css/layout.css";
import oneStep from "./css/one-step.css";
import panels from "./css/panels.css";
import presenting from "./css/presenting.css";
import { themeFor } from "./draw/palette.js";
import { workerEngines } from "./engine/worker-transport.js";
import { layout } from "./layout.js";
import { say } from "./locales/say.js";
import { rowsToData } from "./model/data/rows.js";
import { Lab } from "./model/lab.js";
import { snapshotOf } from "./model/sharing/snapshot.js";
import { applyChanges } from "./model/state/settings.js";
import { followAddress } from "./page/address.js";
import { followFullScreen } from "./page/full-screen.js";
import { keepWork } from "./page/kept-work.js";
import { keepOffline } from "./page/offline.js";
import { mount, Scope } from "./widgets/component.js";
import { acceptFiles } from "./widgets/file-drop.js";
import { acceptKeys } from "./widgets/keys.js";
import { isDark, reducedMotion } from "./widgets/preferences.js";

/** @import { RootPart } from "lit-html" */

/** @param {boolean} dark */
const colorsOf = (dark) =>
  Object.entries(themeFor(dark))
    .map(([name, color]) => `--${name}:${color};`)
    .join("");
const colors = `.frame{${colorsOf(false)}}.frame[data-dark]{${colorsOf(true)}}`;
const sheet = new CSSStyleSheet();
sheet.replaceSync(colors + base + controls + layoutStyle + panels + oneStep + dialogs + presenting);

export class TsneLab extends HTMLElement {
  static observedAttributes = Object.keys(RULES);

  #lab = new Lab(workerEngines, (type, error) =>
    this.#emit(type, error ? { message: error.message } : this.snapshot()),
  );
  #scope = new Scope();
  /** @type {RootPart | null} */
  #view = null;

  constructor() {
    super();
    this.#lab.root = this.attachShadow({ mode: "open" });
    this.#lab.root.adoptedStyleSheets = [sheet];
  }

  connectedCallback() {
    const [lab, scope] = [this.#lab, this.#scope];
    const { state, view } = lab;
    const mode = this.getAttribute("mode");
    lab.mode = mode === "page" || mode === "frame" ? mode : "inline";
    lab.figure = mode === "figure" || mode === "data-figure" ? mode : "";

    scope.watch(() => {
      const { theme } = state.settings.value;
      view.dark.value = theme === "auto" ? isDark.value : theme === "dark";
    });
    const territory = lab.mode === "inline" ? this : document;
    acceptKeys(lab, scope, territory);
    for (const type of ["click", "input", "keyup"]) scope.listen(this, type, () => lab.touch());
    acceptFiles(lab, scope, territory);
    scope.watch(() => {
      if (state.frame.value) untracked(() => this.#emit("frame", this.snapshot()));
    });

    const isFirst = !this.#view;
    if (lab.mode !== "inline") {
      const restoring = lab.mode === "page" ? keepWork(lab, scope) : Promise.resolve();
      followAddress(lab, scope, isFirst ? restoring : undefined);
    } else if (isFirst) lab.set({}, { opening: { takesResult: !!lab.figure }, quietly: true });
    if (this.#view) this.#view.setConnected(true);
    else this.#view = render(mount(lab, layout), /** @type {ShadowRoot} */ (this.shadowRoot));
    lab.setConnected(true);
    this.#sleepOffScreen();
    this.#autoplay();
    followFullScreen(lab, scope, this);
    if (lab.mode !== "page") return;
    lab.ready().catch(() => {}); // A failure is shown on the map.
    keepOffline();
  }

  #sleepOffScreen() {
    const observer = new IntersectionObserver((entries) =>
      this.#lab.setVisible(!!entries.at(-1)?.isIntersecting),
    );
    observer.observe(this);
    this.#scope.onClose(() => observer.disconnect());
  }

  /** It never downloads Python: it starts once there is a run to play. */
  #autoplay() {
    const { state } = this.#lab;
    const isDue = computed(
      () => state.settings.value.autoplay && state.history.value?.frames[0].step === 0,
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

  /** @param {string} name @param {string | null} _before @param {string | null} value */
  attributeChangedCallback(name, _before, value) {
    // New data brings its own defaults, which must not undo attributes that came before it.
    const others = ["v", "data", "src"].includes(name)
      ? this.getAttributeNames().filter((key) => key in RULES)
      : [];
    const kept = Object.fromEntries(others.map((key) => [key, this.getAttribute(key)]));
    this.#lab.set({ ...kept, [name]: value }, { quietly: true });
  }

  /** Resolves when Python is live. Reading it starts the download. */
  get ready() {
    return this.#lab.ready();
  }

  /** Acts as the matching controls do. If any value is bad, nothing changes. @param {Record<string, unknown>} changes */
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
    this.#lab.step(n);
    await this.#done();
  }

  async reset() {
    this.#lab.reset();
    await this.#done();
  }

  /** @param {ArrayLike<number>[] | ArrayLike<File>} input rows of numbers, or a table's files */
  async load(input) {
    const items = Array.from(/** @type {ArrayLike<any>} */ (input ?? []));
    if (items[0] instanceof File) {
      const loading = this.#lab.load(items);
      this.#lab.tell(loading);
      await loading;
    } else this.#lab.useTable(rowsToData(items));
    await this.#done();
  }

  snapshot() {
    return snapshotOf(this.#lab);
  }

  /** Waits for what a script has asked. Unlike a link, a script is never asked about the cost. */
  #done() {
    this.#lab.allow();
    return this.#lab.settled();
  }

  /** @param {string} type @param {object} detail */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

if (!customElements.get("tsne-lab")) customElements.define("tsne-lab", TsneLab);
