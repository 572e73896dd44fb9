/** Where the reader is in One step, and the engine's numbers for their six points. */
import { batch, signal } from "@preact/signals-core";
import { BOARDS } from "#blackboard";

/** @typedef {import("#protocol").Asked<"step">} Setup */

export const NAMES = [..."ABCDEF"];
export const STAGES = /** @type {const} */ ([
  "distance",
  "sigma",
  "conditional",
  "p",
  "q",
  "spring",
  "move",
]);
export const LAST_TRY = BOARDS[0].tries.length - 1;
/** Stands for KL where a column is chosen. */
export const KL = -1;

export class Walk {
  /** Where the points are wanted. @type {import("@preact/signals-core").Signal<Setup>} */
  setup = signal(BOARDS[0]);
  /** The engine's last answer. */
  board = signal(BOARDS[0]);
  stage = signal(0);
  /** The number in hand: its point, and its other point, try or column. */
  chosen = signal({ i: 0, j: 1 });
  /** Whether the tries for σ are going by on their own. */
  isSearching = signal(false);

  #beat = 0;

  /** How many moves the points have made, or −1 if they have been put elsewhere by hand. */
  get moves() {
    return /** @type {Setup[]} */ (BOARDS).indexOf(this.setup.value);
  }

  get stageName() {
    return STAGES[this.stage.value];
  }

  /**
   * @param {number} stage
   * @returns {boolean} whether there is such a stage
   */
  goTo(stage) {
    if (!STAGES[stage]) return false;
    const { i, j } = this.chosen.peek();
    const from = this.stageName;
    const to = STAGES[stage];
    const wasPair = from !== "sigma" && from !== "move" && j !== KL;
    const other = wasPair ? j : (i + 1) % NAMES.length;
    batch(() => {
      this.stage.value = stage;
      this.chosen.value = { i, j: to === "sigma" ? LAST_TRY : to === "move" ? 0 : other };
      this.isSearching.value = to === "sigma";
    });
    return true;
  }

  /**
   * @param {number} i
   * @param {number} j
   */
  choose(i, j) {
    batch(() => {
      this.isSearching.value = false;
      this.chosen.value = { i, j };
    });
  }

  /** Turns to another point's numbers. @param {number} i */
  choosePoint(i) {
    const { i: before, j } = this.chosen.peek();
    const isPair = this.stageName !== "sigma" && this.stageName !== "move";
    this.choose(i, isPair && j === i ? before : j);
  }

  /** @param {Partial<Setup>} changes */
  change(changes) {
    const { data, map, perplexity } = this.setup.peek();
    this.setup.value = { data, map, perplexity, ...changes };
  }

  /** Points that were put by hand stay, until a beat has its own place for them. @param {number} beat */
  goToBeat(beat) {
    if (beat !== this.#beat && (beat > 1 || this.moves >= 0)) this.#putBack(beat);
    this.#beat = beat;
  }

  /** Undoes all that was done by hand. */
  startAgain(stage = 0, beat = 0) {
    batch(() => {
      this.#putBack(beat);
      this.chosen.value = { i: 0, j: 1 };
      this.goTo(stage);
    });
  }

  /** @param {number} beat */
  #putBack(beat) {
    batch(() => {
      this.setup.value = this.board.value = BOARDS[Math.max(0, beat - 1)];
    });
  }
}
