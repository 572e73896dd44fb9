/** @typedef {[x: number, y: number, width: number, height: number]} Box by its middle */

const CELL = 3;

/** Hands out boxes of a canvas, first come first served. */
export class FloorPlan {
  #width;
  #height;
  #across;
  #taken;

  /** @param {{ width: number, height: number }} size */
  constructor({ width, height }) {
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

  /** @param {Box} box */
  take([x, y, w, h]) {
    for (let row = cell(y - h / 2); row < cell(y + h / 2); row++) {
      const start = row * this.#across;
      this.#taken.fill(1, start + cell(x - w / 2), start + cell(x + w / 2));
    }
  }
}

/** @param {number} at */
const cell = (at) => Math.round(at / CELL);

/**
 * Gives a function that counts the points in a box, by a summed-area table.
 * @param {import("./camera.js").Projected} points
 */
export function pointCounter({ x, y, width, height }) {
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
