import { rgb } from "d3-color";
import { shapePath } from "./palette.js";

/** @import { Projected } from "./camera.js" */
/** @import { Look, Mark } from "./scatter.js" */
/** @typedef {{ dx: Int16Array, dy: Int16Array, cover: Uint8Array, reach: number }} Stamp the pixels that a mark touches */

/** Stamps are cut for this many offsets within a pixel, each way, so that points glide. */
const PHASES = 3;
const MOST_STAMPS = 3000;

/** Pixels are read as little-endian words: red is the low byte. @param {string} css */
function toWord(css) {
  const { r, g, b } = rgb(css);
  return 0xff000000 | (b << 16) | (g << 8) | r;
}

/**
 * @param {Float32Array} a
 * @param {Float32Array} b
 */
function areEqual(a, b) {
  let k = 0;
  while (k < a.length && a[k] === b[k]) k++;
  return k === a.length && k === b.length;
}

/** @typedef {Projected & Look} Picture all that decides the pixels */
/**
 * @param {Picture} a
 * @param {Picture} b
 */
const lookAlike = (a, b) =>
  /** @type {const} */ (["coloring", "selection", "theme", "radius", "width", "height"]).every(
    (part) => a[part] === b[part],
  ) &&
  areEqual(a.x, b.x) &&
  areEqual(a.y, b.y) &&
  (a.depth && b.depth ? areEqual(a.depth, b.depth) : a.depth === b.depth);

/** Paints many points by blending ready-made anti-aliased stamps into an image. */
export class Stamper {
  /** @type {Map<number, Stamp>} */
  #stamps = new Map();
  /** @type {ImageData | null} */
  #image = null;
  /** @type {OffscreenCanvasRenderingContext2D | null} */
  #cutter = null;

  /** What the image shows. A hover or a lasso needs only that again. @type {Picture | null} */
  #picture = null;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Projected} points
   * @param {Look} look
   * @param {(mark: Mark) => void} visit
   */
  paint(context, points, look, visit) {
    const { width, height } = context.canvas;
    const picture = { ...points, ...look };
    if (this.#image?.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      this.#picture = null;
    }
    if (!this.#picture || !lookAlike(this.#picture, picture))
      this.#stampAll(this.#image, context.getTransform().a, picture, visit);
    this.#picture = picture;
    context.putImageData(this.#image, 0, 0);
  }

  /**
   * @param {ImageData} image
   * @param {number} ratio
   * @param {Picture} picture
   * @param {(mark: Mark) => void} visit
   */
  #stampAll({ data, width, height }, ratio, picture, visit) {
    if (this.#stamps.size > MOST_STAMPS) this.#stamps.clear();
    const pixels = new Int32Array(data.buffer).fill(toWord(picture.theme.paper));
    const words = Int32Array.from(picture.coloring.colors, toWord);
    const { x: xs, y: ys, radius } = picture;

    visit((i, color, shape, size, alpha) => {
      const x = xs[i] * ratio;
      const y = ys[i] * ratio;
      const left = Math.floor(x) | 0;
      const top = Math.floor(y) | 0;
      const phase = (((x - left) * PHASES) | 0) * PHASES + (((y - top) * PHASES) | 0);
      const { dx, dy, cover, reach } = this.#stamp(
        shape,
        (4 * radius * ratio * size + 0.5) | 0,
        phase,
      );
      const redBlue = words[color] & 0xff00ff;
      const green = words[color] & 0xff00;
      const strength = (alpha * 257 + 0.5) | 0;
      const isInside =
        left >= reach && top >= reach && left + reach < width && top + reach < height;
      for (let k = 0; k < cover.length; k++) {
        const column = left + dx[k];
        const row = top + dy[k];
        if (!isInside && (column < 0 || column >= width || row < 0 || row >= height)) continue;
        const under = pixels[row * width + column];
        const share = (cover[k] * strength) >> 8;
        pixels[row * width + column] =
          0xff000000 |
          (((Math.imul(redBlue, share) + Math.imul(under & 0xff00ff, 256 - share)) >>> 8) &
            0xff00ff) |
          (((green * share + (under & 0xff00) * (256 - share)) >>> 8) & 0xff00);
      }
    });
  }

  /**
   * @param {number} shape
   * @param {number} quarters the radius, in quarter pixels
   * @param {number} phase
   */
  #stamp(shape, quarters, phase) {
    const key = (quarters * 8 + shape) * 16 + phase;
    const known = this.#stamps.get(key);
    if (known) return known;
    this.#cutter ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(256, 256).getContext("2d", { willReadFrequently: true })
    );
    const reach = Math.min(127, Math.ceil(quarters / 2) + 1);
    const side = 2 * reach + 1;
    this.#cutter.resetTransform();
    this.#cutter.clearRect(0, 0, side, side);
    this.#cutter.translate(
      reach + (Math.floor(phase / PHASES) + 0.5) / PHASES,
      reach + ((phase % PHASES) + 0.5) / PHASES,
    );
    this.#cutter.fill(new Path2D(shapePath(shape, quarters / 4)));
    const { data } = this.#cutter.getImageData(0, 0, side, side);
    const touched = Array.from({ length: side * side }, (_, k) => k).filter(
      (k) => data[4 * k + 3] > 8,
    );
    const stamp = {
      dx: Int16Array.from(touched, (k) => (k % side) - reach),
      dy: Int16Array.from(touched, (k) => Math.floor(k / side) - reach),
      cover: Uint8Array.from(touched, (k) => data[4 * k + 3]),
      reach,
    };
    this.#stamps.set(key, stamp);
    return stamp;
  }
}
