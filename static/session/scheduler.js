import { effect, untracked } from "@preact/signals-core";
import { EngineFailure, Refusal } from "../engine/client.js";
import { say } from "../locales/say.js";
import { isEdited } from "../model/recipe.js";
import { giveUp } from "./intents.js";
import { isOvertaken, isStillWanted, nextAction } from "./next-action.js";
import { described, failed } from "./outcomes.js";
import { Pace } from "./pace.js";
import { perform } from "./perform.js";
import { ProgressReport } from "./progress.js";
import { Queries } from "./queries.js";
import { request } from "./state.js";

/** @import { Progress } from "../engine/protocol.js" */
/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */
/** @import { Action } from "./next-action.js" */
/** @import { PythonLease } from "./live/python-lease.js" */
/** @typedef {{ changed(): void, done(): void, failed(error: Error): void, withVectors: import("./lab.js").Lab["withVectors"] }} Listener */

/** Does what `nextAction` says, one action at a time, so a drag never queues work. */
export class Scheduler {
  queries = new Queries();
  progress = new ProgressReport();
  #store;
  #python;
  #listener;
  #pace = new Pace(() => this.wake());
  /** @type {{ action: Action, abort: AbortController } | null} */
  #inHand = null;
  /** @type {Action["type"] | undefined} */
  #last;
  #isWorking = false;
  #isConnected = false;
  #isVisible = true;
  #stopWatching = () => {};

  /**
   * @param {Store} store
   * @param {PythonLease} python
   * @param {Listener} listener
   */
  constructor(store, python, listener) {
    this.#store = store;
    this.#python = python;
    this.#listener = listener;
  }

  /** @param {boolean} isConnected false frees the run's share of Python */
  setConnected(isConnected) {
    this.#isConnected = isConnected;
    this.#stopWatching();
    if (isConnected) this.#stopWatching = effect(() => this.#onPythonStatus());
    else {
      this.#abandon(true);
      this.#python.release();
    }
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    this.#isVisible = isVisible;
    this.#pace.begin();
    this.wake();
  }

  /** The one way that the state changes. @param {(state: State) => State} update */
  apply(update) {
    const before = this.#store.now;
    const after = update(before);
    const isNewRun = before.history?.frames[0] !== after.history?.frames[0];
    if (isNewRun || (after.desired.playing && !before.desired.playing)) this.#pace.begin();
    this.#store.now = after;
    const { now } = this.#store;
    if (this.#inHand && isOvertaken(this.#inHand.action, now))
      this.#abandon(
        !!now.desired.opening || !!now.desired.files || this.#inHand.action.type === "change",
      );
    this.#listener.changed();
    this.wake();
  }

  /** Gives up the work in hand, and goes back to the map on screen. Gives the panel's query, if that was in hand. */
  cancel() {
    const action = this.#inHand?.action;
    this.#abandon(true);
    this.apply(giveUp);
    return action?.type === "query" ? action.query : null;
  }

  wake() {
    if (this.#isWorking) return;
    this.#isWorking = true;
    queueMicrotask(async () => {
      try {
        for (let action = this.#next(); action; action = this.#next()) await this.#do(action);
      } finally {
        this.#isWorking = false;
        this.#last = undefined;
        this.progress.end();
      }
    });
  }

  #next() {
    const { now, view } = this.#store;
    const { desired, frame, history } = now;
    if (!this.#isConnected) return null;
    const hasEditedPython = this.#python.editedStatus.peek().state !== "idle";
    if (hasEditedPython && !isEdited(desired) && !history?.frames.some(isEdited))
      this.#python.releaseEdited();
    return nextAction(now, {
      python: this.#python.status.peek().state,
      editedPython: this.#python.editedStatus.peek().state,
      isTouched: view.touched.peek(),
      due:
        frame && desired.playing && this.#isVisible ? this.#pace.due(frame, desired.settings) : 0,
      query: this.queries.next(desired.playing || desired.pendingSteps > 0),
      last: this.#last,
    });
  }

  /** @param {Action} action */
  async #do(action) {
    const abort = new AbortController();
    const began = performance.now();
    const before = this.#store.now;
    this.#inHand = { action, abort };
    this.#last = action.type;
    this.progress.report(stageOf(action, before));
    /** @param {Progress} progress */
    const onProgress = (progress) => {
      const { playing, pendingSteps } = this.#store.now.desired;
      // A long measurement gives way to the run. Python keeps what it has done so far.
      if (action.type === "query" && (playing || pendingSteps)) abort.abort();
      if (!abort.signal.aborted) this.progress.report(progress);
    };
    try {
      const result = perform(
        action,
        this.#python,
        { signal: abort.signal, onProgress },
        this.#listener.withVectors,
      );
      const outcome = result instanceof Promise ? await result : result;
      this.#inHand = null;
      if (action.type === "query") this.queries.drop(action.query);
      if (action.type === "advance" || !isOvertaken(action, this.#store.now)) this.apply(outcome);
      this.#follow(action, before);
    } catch (error) {
      this.#inHand = null;
      // If Python is gone its status tells of that, and a new one takes the same work.
      if (!abort.signal.aborted && !(error instanceof EngineFailure))
        this.#fail(action, /** @type {Error} */ (error));
    }
    if (action.type === "query") this.queries.rest(performance.now() - began);
    if (!this.#store.now.desired.pendingSteps) this.progress.end();
  }

  /**
   * @param {Action} action
   * @param {State} before
   */
  #follow(action, before) {
    const { frame } = this.#store.now;
    if (action.type === "finish") this.#listener.done();
    if (!frame || !before.frame) return;
    if (action.type === "advance" || action.type === "replay")
      this.#pace.spend(Math.max(0, frame.step - before.frame.step));
    if (action.type === "open" || action.type === "describe") this.#python.giveMemoryBack();
  }

  /**
   * @param {Action} action
   * @param {Error} error
   */
  #fail(action, error) {
    if (action.type === "query") this.queries.drop(action.query);
    if (!isStillWanted(action, this.#store.now)) return;
    const isReviewable =
      "opening" in action && !!action.recipe.settings.src && error instanceof Refusal;
    this.#listener.failed(error);
    this.apply((state) => failed(state, error, isReviewable));
    // Data that can't be described is not asked for again.
    if (action.type === "describe")
      this.apply((state) => described(state, { ...action.from.data, isPartial: false }));
  }

  /** @param {boolean} isUrgent whether to replace a shared Python that doesn't stop in time */
  #abandon(isUrgent) {
    if (!this.#inHand) return;
    this.#inHand.abort.abort();
    this.#python.interrupt(isUrgent);
    this.progress.end();
  }

  #onPythonStatus() {
    const plain = this.#python.status.value;
    const edited = this.#python.editedStatus.value;
    untracked(() => {
      if (plain.state === "failed") {
        this.#listener.failed(new EngineFailure(say(plain.message)));
        this.apply((state) => request(state, { pendingSteps: 0 }));
      }
      if (edited.state === "failed") {
        const isLoop = edited.message.code === "python.silent";
        const message = isLoop ? say("notice.edit_silent") : say(edited.message);
        const error = Object.assign(new EngineFailure(message), { edit: "" });
        this.#listener.failed(error);
        this.apply((state) => failed(state, error));
        this.queries.clear();
        this.#python.releaseEdited();
      }
      this.#listener.changed();
      this.wake();
    });
  }
}

/**
 * What to say of an action until Python says more.
 * @param {Action} action
 * @param {State} state
 * @returns {Progress}
 */
function stageOf(action, { desired, frame }) {
  if (frame && !desired.opening && desired.pendingSteps > 1 && action.type !== "change") {
    const step = frame.step + desired.pendingSteps;
    return { stage: { code: "stage.jump", values: { step } }, share: frame.step / step };
  }
  if (["read", "fetch", "openRecording"].includes(action.type)) return { stage: "stage.reading" };
  return { stage: isEdited(desired) ? "stage.edited" : "stage.working" };
}
