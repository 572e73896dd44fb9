import { batch, computed, signal } from "@preact/signals-core";
import { EngineFailure, Refusal } from "../engine/client.js";
import { Review } from "../features/import/review.js";
import { Scenes } from "../features/present/scenes.js";
import { RECORDING_ENDING, readRecording } from "../formats/recording-file.js";
import { isSceneFile } from "../formats/scene-file.js";
import { say } from "../locales/say.js";
import { carriedGroups, tableKey } from "../model/groups.js";
import { reachOf } from "../model/methods.js";
import { isEdited, NO_EDITS, PLAIN } from "../model/recipe.js";
import { applyChanges, parseReading, standardSettings } from "../model/settings.js";
import { fetchArchive } from "./gallery-files.js";
import * as intents from "./intents.js";
import { climb } from "./playback.js";
import { PythonLease } from "./python-lease.js";
import { builtRecording } from "./recordings.js";
import { Scheduler } from "./scheduler.js";
import { Mirror } from "./session-proxy.js";
import { shaken } from "./shaking.js";
import { isSettled, wanting } from "./state.js";
import { Store } from "./store.js";
import { checkFiles, fetchFiles } from "./table-files.js";
import { Waiters } from "./waiters.js";

/** @import { Query } from "./queries.js" */
/** @import { Engines } from "./python-lease.js" */
/** @import { Manner } from "./intents.js" */
/** @import { Edits, Frame, OwnData, Source } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */
/** @import { State } from "./state.js" */
/** @typedef {"table" | "code" | "scenes" | "drawing" | "groups"} Work */

const LOOP_REST_MS = 2000;

/** @param {File[]} files @param {string} ending */
const isOne = (files, ending) => files.length === 1 && files[0].name.toLowerCase().endsWith(ending);

/**
 * All that panels and scripts have: `state` to read, `view` to read and write, and these methods.
 * It knows no DOM, and is given its Pythons.
 */
export class Lab {
  /** @type {"page" | "frame" | "inline"} */
  mode = "inline";
  /** In the lesson, the data comes first, or stands alone. @type {"" | "figure" | "data-figure"} */
  figure = "";
  /** A notebook has no site for links, embeds and the lesson to be on. */
  hasSite = true;
  /** Whether it runs while off screen, as code may be waiting for its map. */
  staysAwake = false;
  /** @type {ShadowRoot | null} */
  root = null;
  /** Set where the browser keeps the user's work. */
  keeper = signal(
    /** @type {{ kept: readonly Work[], forget(work: Work): unknown } | null} */ (null),
  );
  #store = new Store(standardSettings());
  #waiters = new Waiters();
  #isRecordingDue = computed(() => {
    const { opening, settings } = this.#store.signals;
    return (
      !!opening.value &&
      !opening.value.hasLooked &&
      !!(settings.value.recording || builtRecording(settings.value, opening.value))
    );
  });
  #isConnected = false;
  #engines;
  #emit;
  #python;
  #scheduler;

  /** @param {Engines} engines @param {(type: "done" | "error", error?: Error) => void} emit */
  constructor(engines, emit) {
    this.#engines = engines;
    this.#emit = emit;
    this.#python = new PythonLease(engines, fetchArchive);
    this.#scheduler = new Scheduler(this.#store, this.#python, {
      changed: () => this.#waiters.check(),
      done: () => this.#onDone(),
      failed: (error) => this.#onFailure(error),
    });
    const { signals, view } = this.#store;
    const { status, editedStatus } = this.#python;
    this.view = view;
    this.state = {
      ...signals,
      python: computed(
        () => (isEdited({ edits: signals.edits.value }) ? editedStatus : status).value,
      ),
      progress: computed(() => this.#scheduler.progress.shown.value),
      isViewBehind: computed(() => this.#scheduler.queries.areWaiting.value),
      /** There is no map, and no recording is about to bring one. */
      needsPoster: computed(
        () =>
          !signals.frame.value && !signals.settings.value.recording && !this.#isRecordingDue.value,
      ),
      /** The values that the slider is held to, until Python is live. */
      ladder: computed(() =>
        status.value.state === "live" && !signals.isSealed.value ? [] : signals.ladder.value,
      ),
    };
    this.scenes = new Scenes(this, (frame, curve) => this.#apply(intents.showSaved, frame, curve));
  }

  /** @template {unknown[]} Given @param {(state: State, ...given: Given) => State} intent @param {Given} given */
  #apply(intent, ...given) {
    this.#scheduler.apply((state) => intent(state, ...given));
  }

  /** Applies the valid changes, and tells of the others. @param {Record<string, unknown>} changes @param {Manner} [manner] */
  set(changes, manner = {}) {
    const label = manner.quietly ? String : (/** @type {string} */ name) => say(`setting.${name}`);
    const before = this.#store.now.wanted.settings;
    const { settings, problems } = applyChanges(before, changes, label);
    batch(() => {
      this.#apply(intents.change, changes, manner);
      if (problems.length) this.notify(problems.join(" "));
    });
    if (settings.scenes && settings.scenes !== before.scenes)
      this.tell(this.scenes.open(settings.scenes));
  }

  /** Sets the controls, but makes no map until the next restart. @param {Settings} settings */
  hold(settings) {
    this.#apply(intents.change, settings, { opening: { isHeld: true }, quietly: true });
  }

  /** Applies changes, and runs what comes of them from the start. @param {Record<string, unknown>} changes @param {Manner} [manner] */
  setAndRun(changes, manner) {
    this.set(changes, { ...manner, opening: {} });
    this.run();
  }

  run() {
    this.#apply(intents.run);
  }

  pause() {
    this.#apply(intents.pause);
  }

  /** @param {number} steps @param {boolean} isExact whether a recording's key frames won't do */
  step(steps, isExact = false) {
    batch(() => {
      this.#apply(intents.step, steps);
      if (isExact && this.state.python.peek().state !== "live") this.#apply(intents.exactly);
    });
  }

  /** Moves the first slider as a hand does: through recorded maps, for as long as Python isn't there. @param {number} value */
  async slide(value) {
    const isDue = () => this.#isRecordingDue.peek() && this.state.python.peek().state !== "live";
    if (isDue()) await this.#waiters.until(() => !isDue()).catch(() => {});
    if (!this.state.ladder.peek().length)
      return this.set({ [reachOf(this.state.settings.peek())]: value });
    batch(() => {
      const before = this.#store.now.frame;
      this.#apply(climb, value);
      if (this.#store.now.frame !== before) this.view.leaps.value++;
    });
  }

  /** Shows a past frame, with the settings and the code that it had. @param {number} step */
  seek(step) {
    this.#apply(intents.seek, step);
  }

  reset() {
    this.pause();
    this.set({ step: 0 }, { opening: {} });
  }

  /** Holds a point away from its place in a frame, along with the selection if it is in it. @param {Frame} frame @param {number} map @param {number} point @param {number[]} offset */
  displace(frame, map, point, offset) {
    const { dims } = frame.settings;
    const selection = this.view.selection.peek();
    const positions = frame.maps[map].positions.slice();
    for (const i of selection.has(point) ? selection : [point]) {
      for (let axis = 0; axis < dims; axis++) positions[i * dims + axis] += offset[axis];
    }
    const maps = frame.maps.with(map, { positions, kl: null });
    this.#apply(intents.move, frame, maps, this.state.python.peek().state !== "live");
  }

  /** Shakes every point, and lets the maps settle, to see which of their shapes come back. */
  perturb() {
    const frame = this.state.frame.peek();
    if (!frame) return;
    this.#apply(intents.move, frame, shaken(frame), this.state.python.peek().state !== "live");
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

  /** Agrees to the cost of what is wanted. */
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

  /** Asks the engine about a frame. A later query of the same asker replaces it. @param {object} asker @param {Query | null} query */
  ask(asker, query) {
    this.#scheduler.queries.set(asker, query);
    this.#scheduler.wake();
  }

  /** @param {OwnData} own @param {Record<string, unknown>} [changes] @param {Record<string, unknown>} [presets] for this table alone */
  useTable(own, changes, presets) {
    const carried = carriedGroups(this.state.groups.peek(), this.state.frame.peek()?.own, own);
    if (carried.length)
      this.view.groups.value = { ...this.view.groups.peek(), [tableKey(own)]: carried };
    this.#apply(intents.useTable, own, changes, presets);
  }

  /** Replaces the groups of the data on screen. @param {import("../model/groups.js").Group[]} groups */
  setGroups(groups) {
    const key = this.state.groupsKey.peek();
    const { [key]: _, ...others } = this.view.groups.peek();
    this.view.groups.value = groups.length ? { ...others, [key]: groups } : others;
  }

  /** For data that takes time to arrive. @returns {() => boolean} whether it is still the latest choice */
  claimData() {
    this.#apply(intents.claimData);
    const { choices } = this.#store.now.wanted;
    return () => this.#store.now.wanted.choices === choices;
  }

  /** Remembers a table, or none, without showing it. @param {OwnData | null} table */
  holdTable(table) {
    this.#apply((state) => ({ ...state, table }));
  }

  /** Uses files as the reader understands them, unless they need a choice. @param {File[]} files */
  async load(files) {
    if (isOne(files, RECORDING_ENDING)) return this.#openRecording(files[0]);
    if (isOne(files, ".json")) {
      const isLatest = this.claimData();
      const isScenes = await isSceneFile(files[0]);
      if (!isLatest()) return;
      if (isScenes) return this.scenes.open(files[0]);
    }
    checkFiles(files);
    this.#apply(intents.readFiles, { files });
  }

  /** Shows a table for review, or opens scenes or a recording. @param {File[]} files @param {Omit<Source, "files">} [choices] */
  async openFiles(files, choices) {
    const isSaved =
      isOne(files, RECORDING_ENDING) || (isOne(files, ".json") && (await isSceneFile(files[0])));
    if (isSaved) this.tell(this.load(files));
    else this.view.source.value = { ...choices, files };
    this.show(isSaved ? "" : "review");
  }

  /** @param {File} file */
  async #openRecording(file) {
    const isLatest = this.claimData();
    const reel = await readRecording(file, file.name);
    if (!isLatest()) return;
    this.#apply(intents.showRecording, reel);
    this.view.camera.value = reel.camera;
  }

  /** Lends a Python session that shows nothing. @template Result @param {(mirror: Mirror) => Promise<Result>} work */
  async aside(work) {
    await this.ready();
    const mirror = new Mirror(this.#engines.shared, fetchArchive);
    return work(mirror).finally(() => mirror.close());
  }

  /** Shows for review the data at the address that some settings name. @param {Settings} settings */
  openAddress(settings) {
    const { missing, standardize, reading } = settings;
    this.tell(
      fetchFiles(settings).then((files) =>
        this.openFiles(files, { missing, standardize, reading: parseReading(reading) }),
      ),
    );
  }

  /** @param {File[]} files */
  review(files) {
    return new Review(this.#engines.shared, files);
  }

  /** @param {string} dialog a name in layout.js, or "" to close it */
  show(dialog) {
    this.view.dialog.value = dialog;
  }

  /** @param {string} text "" takes the notice away @param {boolean} isError */
  notify(text, isError = false) {
    this.#apply((state) => ({ ...state, notice: text ? { text, isError } : null }));
  }

  /** Shows the failure of some work. @param {Promise<unknown>} work */
  tell(work) {
    work.catch((error) => {
      if (!this.view.dialog.peek()) this.notify(error.message, true);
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
    const { engine } = this.#python.mirrorFor(PLAIN);
    return engine.status.peek().state === "failed" ? this.#until(() => false) : engine.whenLive();
  }

  /** Resolves when the frame on screen has caught up with all that was asked. */
  async settled() {
    if (this.#isConnected) await this.#until(() => isSettled(this.#store.now));
  }

  /** Resolves when the data that was last asked for has a map, even if that takes Python. */
  async withMap() {
    if (!this.state.frame.peek() && !this.#isRecordingDue.peek()) this.step(0);
    await this.#until(() => !this.#store.now.wanted.opening && !this.#store.now.wanted.files);
  }

  /** @param {() => boolean} isDone */
  async #until(isDone) {
    const status = this.#python.status.peek();
    if (!isDone() && status.state === "failed") throw new EngineFailure(say(status.message));
    return this.#waiters.until(isDone);
  }

  #onDone() {
    const { wanted, frame } = this.#store.now;
    const again = () =>
      this.#store.now.wanted === wanted &&
      this.#apply((state) => wanting(intents.restart(state), { playing: true }));
    if (wanted.settings.loop && !frame?.origin) setTimeout(again, LOOP_REST_MS);
    this.#emit("done");
  }

  /** @param {Error} error */
  #onFailure(error) {
    const { files } = this.#store.now.wanted;
    if (files && error instanceof Refusal && error.code === "table.missing_refused")
      this.openFiles(files.files);
    this.#waiters.reject(error);
    this.#emit("error", error);
  }
}
