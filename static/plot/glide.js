/** Quicker steps need no help, and a slower one is a new picture. */
const SHORTEST_MS = 25;
const LONGEST_MS = 320;

/** Fills the time between slow steps, so that points travel and don't jump. */
export class Glide {
  /** @type {{ from: Float32Array, to: Float32Array, began: number, ms: number } | null} */
  #way = null;
  /** @type {Float32Array | null} */
  #drawn = null;

  /**
   * Where to draw the points now: `positions` itself once they are there.
   * @param {Float32Array} positions
   * @param {boolean} mayGlide
   * @param {number} time
   */
  towards(positions, mayGlide, time) {
    if (this.#way?.to !== positions) {
      const ms = time - (this.#way?.began ?? 0);
      const glides =
        mayGlide && ms > SHORTEST_MS && ms < LONGEST_MS && this.#drawn?.length === positions.length;
      this.#way = { from: (glides && this.#drawn) || positions, to: positions, began: time, ms };
    }
    const { from, began, ms } = this.#way;
    const share = from === positions ? 1 : (time - began) / ms;
    this.#drawn =
      share < 1 ? positions.map((value, k) => from[k] + (value - from[k]) * share) : positions;
    return this.#drawn;
  }
}
