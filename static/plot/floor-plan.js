/** @import { Projected } from "./camera.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Box by its middle */

const CELL = 3;

/** Hands out boxes of a canvas, first come first served. */
export class FloorPlan {
  #width;
  #height;
  #across;
  #taken;
  #points;
  /** @type {((box: Box) => number) | undefined} */
  #count;

  /** @param {Projected} points */
  constructor(points) {
    const { width, height } = points;
    this.#points = points;
    this.#width = width;
    this.#height = height;
    this.#across = Math.ceil(width / CELL) + 1;
    this.#taken = new Uint8Array(this.#across * (Math.ceil(height / CELL) + 1));
  }

  /**
   * A quick first test, of a box's middle alone.
   * @param {number} x
   * @param {number} y
   */
  isOpenAt(x, y) {
    const isInside = x > 0 && y > 0 && x < this.#width && y < this.#height;
    return isInside && !this.#taken[cell(y) * this.#across + cell(x)];
  }

  /** @param {Box} box */
  isFree([x, y, w, h]) {
    if (!(x > w / 2 && x < this.#width - w / 2 && y > h / 2 && y < this.#height - h / 2))
      return false;
    for (let row = cell(y - h / 2); row < cell(y + h / 2); row++)
      for (let column = cell(x - w / 2); column < cell(x + w / 2); column++)
        if (this.#taken[row * this.#across + column]) return false;
    return true;
  }

  /** @param {Box} box which may reach past the canvas */
  take([x, y, w, h]) {
    const left = cell(Math.max(0, x - w / 2));
    const right = cell(Math.max(0, Math.min(this.#width, x + w / 2)));
    const bottom = cell(Math.min(this.#height, y + h / 2));
    for (let row = cell(Math.max(0, y - h / 2)); row < bottom; row++)
      this.#taken.fill(1, row * this.#across + left, row * this.#across + right);
  }

  /** @param {Box} box */
  pointsIn(box) {
    this.#count ??= pointCounter(this.#points);
    return this.#count(box);
  }
}

/** @param {number} at */
const cell = (at) => Math.round(at / CELL);

/**
 * Gives a function that counts the points in a box, by a summed-area table.
 * @param {Projected} points
 */
function pointCounter({ x, y, width, height }) {
  const across = cell(width) + 2;
  const down = cell(height) + 2;
  const sums = new Int32Array(across * down);
  for (let i = 0; i < x.length; i++)
    if (x[i] >= 0 && x[i] < width && y[i] >= 0 && y[i] < height)
      sums[(cell(y[i]) + 1) * across + cell(x[i]) + 1]++;
  for (let row = 1; row < down; row++) {
    let sum = 0;
    for (let k = row * across; k < (row + 1) * across; k++) {
      sum += sums[k];
      sums[k] = sum + sums[k - across];
    }
  }
  /**
   * @param {number} at
   * @param {number} cells
   */
  const within = (at, cells) => Math.max(0, Math.min(cells - 1, cell(at)));
  /** @param {Box} box */
  return ([cx, cy, w, h]) => {
    const left = within(cx - w / 2, across);
    const right = within(cx + w / 2 + CELL, across);
    const top = across * within(cy - h / 2, down);
    const bottom = across * within(cy + h / 2 + CELL, down);
    return sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
  };
}
