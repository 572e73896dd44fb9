/** @import { Projected } from "./camera.js" */

const LEAP_MS = 600;
/** With more points, the extra paints would be too slow to be seen as movement. */
const MOST_POINTS = 20_000;

/** Carries points over the screen from one map to another, whatever the scale and the camera of each. */
export class Leap {
  /** @type {Projected | null} */
  #drawn = null;
  /** @type {{ from: Projected, began: number } | null} */
  #way = null;
  #count = 0;

  /**
   * Where to draw the points now: `points` itself once they are there.
   * @param {Projected} points
   * @param {number} count of leaps so far
   * @param {number} time
   */
  towards(points, count, time) {
    const n = points.x.length;
    if (count !== this.#count && this.#drawn && n <= MOST_POINTS)
      this.#way = { from: this.#drawn, began: time - 16 };
    this.#count = count;
    const from = this.#way?.from;
    const left =
      this.#way && from?.x.length === n
        ? Math.max(0, 1 - (time - this.#way.began) / LEAP_MS) ** 3
        : 0;
    this.#drawn = points;
    if (from && left) {
      const wider = points.width / from.width;
      const taller = points.height / from.height;
      const x = points.x.map((to, i) => to + (from.x[i] * wider - to) * left);
      const y = points.y.map((to, i) => to + (from.y[i] * taller - to) * left);
      this.#drawn = { ...points, x, y };
    }
    return this.#drawn;
  }
}
