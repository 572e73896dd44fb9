/** @import { Frame } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */

const FIRST_STEPS_PER_SECOND = 5;
/** The pace rises by the square of the step over this. */
const STEPS_TO_GAIN = 9;
const TOP_STEPS_PER_SECOND = 180;
const FRAME_MS = 15;
const LONGEST_DEBT_MS = 250;
/** A map that is settling after a change moves at the pace of this step, however young it is. */
const SETTLING_PACE_STEP = 200;

/** Meters out steps in real time. The early ones, where most happens, come slowly. */
export class Pace {
  #credit = 0;
  #time = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #wake;

  /** @param {() => void} wake is called when a step that wasn't due is */
  constructor(wake) {
    this.#wake = wake;
  }

  /** The next step is due at once. */
  begin() {
    this.#credit = 1;
    this.#time = performance.now() - FRAME_MS;
  }

  /**
   * How many steps may be taken now.
   * @param {Frame} frame
   * @param {Settings} settings
   */
  due(frame, { speed }) {
    if (speed === "max") return Number.POSITIVE_INFINITY;
    const isSettling = frame.origin && frame.origin !== "recording";
    const step = isSettling ? Math.max(frame.step, SETTLING_PACE_STEP) : frame.step;
    const perMs =
      (speed *
        Math.min(TOP_STEPS_PER_SECOND, FIRST_STEPS_PER_SECOND + (step / STEPS_TO_GAIN) ** 2)) /
      1000;
    const now = performance.now();
    this.#credit = Math.min(
      Math.max(this.#credit, 0) + (now - this.#time) * perMs,
      1 + LONGEST_DEBT_MS * perMs,
    );
    this.#time = now;
    const batch = Math.max(1, FRAME_MS * perMs);
    clearTimeout(this.#timer);
    if (this.#credit >= batch) return Math.floor(this.#credit);
    this.#timer = setTimeout(this.#wake, (batch - this.#credit) / perMs);
    return 0;
  }

  /** @param {number} steps */
  spend(steps) {
    this.#credit -= steps;
  }
}
