import { batch, computed, signal } from "@preact/signals-core";
import { EngineFailure, Refusal } from "../engine/client.js";
import { say } from "../locales/say.js";
import { reachOf } from "../model/methods.js";
import { isEdited, NO_EDITS, PLAIN } from "../model/recipe.js";
import { partsOnScreen } from "../model/screens.js";
import { applyChanges, comparedName, pick, standardSettings } from "../model/settings.js";
import { driverFor } from "./driver.js";
import * as intents from "./intents.js";
import { fetchArchive } from "./live/gallery-files.js";
import { PythonLease } from "./live/python-lease.js";
import { SessionProxy } from "./live/session-proxy.js";
import { showResult, showStart } from "./playback/recording.js";
import { showNearestResult } from "./playback/sweep.js";
import { Scheduler } from "./scheduler.js";
import { isSettled, noticeWith, request } from "./state.js";
import { Store } from "./store.js";
import { checkFiles } from "./table-files.js";
import { Waiters } from "./waiters.js";

/** @import { Query } from "./queries.js" */
/** @import { Engines } from "./live/python-lease.js" */
/** @import { Manner } from "./intents.js" */
/** @import { Edits, Frame, OwnData, Recording, Source } from "../model/recipe.js" */
/** @import { History } from "../model/history.js" */
/** @import { Changes, Settings } from "../model/settings.js" */
/** @import { State } from "./state.js" */

const LOOP_REST_MS = 2000;

/**
 * All that panels and scripts have: `state` to read, `view` and `additions` to read and write, and these methods.
 * It knows no DOM, and is given its Pythons.
 */
export class Lab {
  /** The element's `mode` attribute. */
  kind = signal("");
  /** A notebook has no site for links, embeds and the lesson to be on. */
  hasSite = true;
  /** Whether it runs while off screen, as code may be waiting for its map. */
  staysAwake = false;
  /** @type {ShadowRoot | null} */
  root = null;
  /**
   * Gives a table of texts its features. That takes the user's consent, and so a page.
   * @type {(own: OwnData, signal?: AbortSignal) => Promise<OwnData>}
   */
  withVectors = () => Promise.reject(new Error(say("encode.unavailable")));
  /**
   * Gives words their vectors, or null if the model is not in this browser.
   * @type {(terms: string[], model: string) => Promise<Float32Array | null>}
   */
  encodeTerms = async () => null;
  #store = new Store(standardSettings());
  #waiters = new Waiters();
  #opensWithoutPython = computed(() => {
    const state = this.#store.watched;
    return driverFor(state).opensWithoutPython(state);
  });
  #hasEngine = computed(() => driverFor(this.#store.watched).canCompute(this.#store.watched));
  /** As text, so that those who read it hear only of real changes. */
  #parts = computed(() => {
    const parts = partsOnScreen(this.kind.value, this.state.shown.value, {
      isPresented: this.view.presenting.value,
      hasEngine: this.#hasEngine.value,
      hasPython: this.#python.status.value.state !== "idle",
      data: this.state.data.value,
    });
    return ` ${parts.join(" ")} `;
  });
  #isConnected = false;
  #engines;
  #emit;
  #python;
  #scheduler;

  /**
   * @param {Engines} engines
   * @param {(type: "done" | "error", error?: Error) => void} emit
   */
  constructor(engines, emit) {
    this.#engines = engines;
    this.#emit = emit;
    this.#python = new PythonLease(engines, fetchArchive);
    this.#scheduler = new Scheduler(this.#store, this.#python, {
      changed: () => this.#waiters.check(),
      done: () => this.#onDone(),
      failed: (error) => this.#onFailure(error),
      withVectors: (own, signal) => this.withVectors(own, signal),
    });
    const { signals, view, additions } = this.#store;
    const { status, editedStatus } = this.#python;
    this.view = view;
    this.additions = additions;
    this.state = {
      ...signals,
      python: computed(
        () => (isEdited({ edits: signals.edits.value }) ? editedStatus : status).value,
      ),
      progress: computed(() => this.#scheduler.progress.shown.value),
      isViewBehind: computed(() => this.#scheduler.queries.areWaiting.value),
      /** There is no map, and none is about to come without Python. */
      needsPoster: computed(
        () =>
          !signals.frame.value &&
          !signals.settings.value.recording &&
          !this.#opensWithoutPython.value,
      ),
      /** The only values that the first slider can take for now, rising. None if it can take any. */
      sliderStops: computed(() => {
        const state = this.#store.watched;
        return driverFor(state).sliderStops(state, status.value.state);
      }),
    };
  }

  /** Whether it is the whole page, fills a frame, or stands in someone's text. */
  get mode() {
    const kind = this.kind.peek();
    return kind === "page" ? kind : kind === "frame" || kind === "file" ? "frame" : "inline";
  }

  /** Whether the screen has a part. It reads signals. @param {import("../model/screens.js").Part} part */
  has(part) {
    return this.#parts.value.includes(` ${part} `);
  }

  /**
   * @template {unknown[]} Given
   * @param {(state: State, ...given: Given) => State} intent
   * @param {Given} given
   */
  #apply(intent, ...given) {
    this.#scheduler.apply((state) => intent(state, ...given));
  }

  /**
   * Applies the valid changes, and tells of the others.
   * @param {Changes} changes
   * @param {Manner} [manner]
   */
  set(changes, manner = {}) {
    const label = manner.quietly ? String : (/** @type {string} */ name) => say(`setting.${name}`);
    const { problems } = applyChanges(this.#store.now.desired.settings, changes, label);
    batch(() => {
      this.#apply(intents.change, changes, manner);
      if (problems.length) this.notify(problems.join(" "));
    });
  }

  /** Sets the controls, but makes no map until the next restart. @param {Settings} settings */
  hold(settings) {
    this.#apply(intents.change, settings, { opening: { isHeld: true }, quietly: true });
  }

  /**
   * Applies changes, and runs what comes of them from the start.
   * @param {Changes} changes
   * @param {Manner} [manner]
   */
  setAndRun(changes, manner) {
    // Whatever takes the place of a comparison of methods goes on with the chosen map's.
    const { algorithm } = this.state.chosen.peek();
    const isReplaced =
      "compare" in changes && comparedName(this.state.settings.peek()) === "algorithm";
    this.set({ ...(isReplaced && { algorithm }), ...changes }, { ...manner, opening: {} });
    this.run();
  }

  /**
   * Leaves the comparison, and runs the chosen map with some changes, which may bring another.
   * @param {Changes} changes
   */
  runChosen(changes) {
    const { settings, overrides } = this.#store.now.desired;
    const chosen = this.state.chosen.peek();
    const name = comparedName(settings);
    // What the comparison needed stays with the map, and so does shuffling, but not with other data.
    const passing = overrides.flatMap((each) => (each.until === "compare" ? each.name : []));
    if (name === "shuffle") passing.push(name);
    const own = name && name !== "shuffle" ? pick(chosen, [name]) : {};
    this.setAndRun(
      { ...own, compare: "", ...changes },
      { override: { values: pick(chosen, passing), until: "data" } },
    );
  }

  run() {
    this.#apply((state) => driverFor(state).run(state));
  }

  pause() {
    this.#apply(intents.pause);
  }

  /**
   * @param {number} steps
   * @param {boolean} isExact whether a recording's key frames won't do
   */
  step(steps, isExact = false) {
    batch(() => {
      this.#apply(intents.step, steps);
      if (isExact && this.state.python.peek().state !== "live")
        this.#apply((state) => driverFor(state).exactly(state));
    });
  }

  /**
   * Moves the first slider as a hand does: from stop to stop, if it has stops.
   * @param {number} value
   */
  async slide(value) {
    const isDue = () =>
      this.#opensWithoutPython.peek() && this.state.python.peek().state !== "live";
    if (isDue()) await this.#waiters.until(() => !isDue()).catch(() => {});
    if (!this.state.sliderStops.peek().length)
      return this.set({ [reachOf(this.state.settings.peek())]: value });
    batch(() => {
      const before = this.#store.now.frame;
      this.#apply(showNearestResult, value);
      if (this.#store.now.frame !== before) this.view.leaps.value++;
    });
  }

  /** Shows a past frame, with the settings and the code that it had. @param {number} step */
  seek(step) {
    this.#apply(intents.seek, step);
  }

  reset() {
    this.pause();
    if (this.state.python.peek().state !== "live") this.#apply(showStart);
    this.set({ step: 0 }, { opening: { step: 0 } });
  }

  /**
   * Holds a point away from its place in a frame, along with the selection if it is in it.
   * @param {Frame} frame
   * @param {number} map
   * @param {number} point
   * @param {number[]} offset
   */
  displace(frame, map, point, offset) {
    const { dims } = frame.settings;
    const selection = this.view.selection.peek();
    const positions = frame.maps[map].positions.slice();
    for (const i of selection.has(point) ? selection : [point]) {
      for (let axis = 0; axis < dims; axis++) positions[i * dims + axis] += offset[axis];
    }
    const maps = frame.maps.with(map, { positions, loss: null });
    this.#apply(intents.move, frame, maps, this.state.python.peek().state !== "live");
  }

  /**
   * Shakes the chosen map, and lets it settle, to see which of its shapes come back.
   * @param {(frame: Frame, map: number) => Frame["maps"]} shaken
   */
  perturb(shaken) {
    const frame = this.state.frame.peek();
    const map = this.state.activeMap.peek();
    if (!frame?.used[map] || this.state.map.peek()?.isImported) return;
    this.#apply(intents.move, frame, shaken(frame, map), this.state.python.peek().state !== "live");
    this.release();
  }

  /** Lets go, and runs for long enough that the map can answer. */
  release() {
    this.#apply(intents.settle);
  }

  /** Runs this code in place of the engine's own. @param {Edits} edits */
  applyEdits(edits) {
    this.#apply(intents.edit, edits);
  }

  /** Goes back to the engine's own code, even from the middle of an endless loop. */
  stopEdits() {
    this.#apply((state) => intents.pause(intents.edit(state, NO_EDITS)));
  }

  /** Agrees to the cost of what is desired. */
  allow() {
    this.#apply(intents.allow);
  }

  /** Gives up whatever is being prepared or asked about, and goes back to the map on screen. */
  cancel() {
    this.#waiters.reject(new DOMException(say("script.cancelled"), "AbortError"));
    const query = this.#scheduler.cancel();
    // A view that can't do without its answer would only ask again.
    if (query?.giveUp) query.giveUp();
    else if (query) this.set({ panel: "" });
  }

  retry() {
    this.#python.retry();
  }

  /**
   * Asks the engine about a frame. A later query of the same asker replaces it.
   * @param {object} asker
   * @param {Query | null} query
   */
  ask(asker, query) {
    this.#scheduler.queries.set(asker, query);
    this.#scheduler.wake();
  }

  /**
   * @param {OwnData} own
   * @param {Changes} [changes]
   * @param {Partial<Settings>} [presets] for this table alone
   */
  useTable(own, changes, presets) {
    this.#apply(intents.useTable, own, changes, presets);
  }

  /**
   * For data that takes time to arrive.
   * @returns {() => boolean} whether it is still the latest choice
   */
  claimData() {
    this.#apply(intents.claimData);
    const { choices } = this.#store.now.desired;
    return () => this.#store.now.desired.choices === choices;
  }

  /** Remembers a table, or none, without showing it. @param {OwnData | null} table */
  holdTable(table) {
    this.#apply((state) => ({ ...state, table }));
  }

  /**
   * Uses a table's files as the reader understands them, unless they need a choice.
   * @param {Source} source
   */
  readTable(source) {
    checkFiles(source.files);
    this.#apply(intents.readFiles, source);
  }

  /** Shows a table's files for review. @param {Source} source */
  review(source) {
    this.view.source.value = source;
    this.show("review");
  }

  /**
   * Shows a saved frame at once, with all that made it.
   * @param {Frame} frame
   * @param {History["curve"]} curve
   * @param {Frame[]} [before] are played first
   */
  showSaved(frame, curve, before) {
    this.#apply(intents.showSaved, frame, curve, before);
  }

  /** Shows a recording from the user's own file. @param {Recording} recording */
  showRecording(recording) {
    this.#apply((state) => showResult(intents.claimData(intents.pause(state)), recording, ""));
  }

  /** For work with a Python session of its own, which leaves the map in hand as it is. */
  get engine() {
    return this.#engines.shared;
  }

  /**
   * Does some work in a Python session that shows nothing.
   * @template Result
   * @param {(proxy: SessionProxy) => Promise<Result>} work
   */
  async aside(work) {
    await this.ready();
    const proxy = new SessionProxy(this.#engines.shared, fetchArchive);
    return work(proxy).finally(() => proxy.close());
  }

  /** @param {string} dialog a name in app/views.js, or "" to close it */
  show(dialog) {
    this.view.dialog.value = dialog;
  }

  /**
   * @param {string} text "" takes the notice away
   * @param {boolean} isError
   */
  notify(text, isError = false) {
    this.#apply((state) => ({ ...state, notice: text ? { text, isError } : null }));
  }

  /** Says one more thing, after the notice that is showing. @param {string} text */
  addNotice(text) {
    this.#apply((state) => ({ ...state, notice: noticeWith(state, text) }));
  }

  /** Shows the failure of some work. @param {Promise<unknown>} work */
  tell(work) {
    work.catch((error) => {
      if (!this.view.dialog.peek() && error.name !== "AbortError") this.notify(error.message, true);
      this.#emit("error", error);
    });
  }

  /** The reader has done something, so a panel may now download Python. */
  touch() {
    this.view.touched.value = true;
    this.#scheduler.wake();
  }

  /** @param {boolean} isConnected */
  setConnected(isConnected) {
    this.#isConnected = isConnected;
    this.#scheduler.setConnected(isConnected);
    // An element that is only being moved comes straight back.
    queueMicrotask(() => {
      if (!this.#isConnected)
        this.#waiters.reject(new DOMException(say("script.removed"), "AbortError"));
    });
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#scheduler.setVisible(isVisible);
  }

  /** Resolves when Python is live. */
  ready() {
    const { engine } = this.#python.proxyFor(PLAIN);
    return engine.status.peek().state === "failed" ? this.#until(() => false) : engine.whenLive();
  }

  /** Resolves when the frame on screen has caught up with all that was asked. */
  async settled() {
    if (this.#isConnected) await this.#until(() => isSettled(this.#store.now));
  }

  /** Resolves when the data that was last asked for has a map, even if that takes Python. */
  async withMap() {
    if (!this.state.frame.peek() && !this.#opensWithoutPython.peek()) this.step(0);
    await this.#until(() => !this.#store.now.desired.opening && !this.#store.now.desired.files);
  }

  /** @param {() => boolean} isDone */
  async #until(isDone) {
    const status = this.#python.status.peek();
    if (!isDone() && status.state === "failed") throw new EngineFailure(say(status.message));
    return this.#waiters.until(isDone);
  }

  #onDone() {
    const { desired, frame } = this.#store.now;
    const again = () =>
      this.#store.now.desired === desired &&
      this.#apply((state) => request(intents.restart(state), { playing: true }));
    if (desired.settings.loop && !frame?.origin) setTimeout(again, LOOP_REST_MS);
    this.#emit("done");
  }

  /** @param {Error} error */
  #onFailure(error) {
    const { files } = this.#store.now.desired;
    // The preview is where an encoding is chosen.
    if (files && error instanceof Refusal && error.code === "file.other_encoding")
      this.review(files);
    this.#waiters.reject(error);
    this.#emit("error", error);
  }
}
