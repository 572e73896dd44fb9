/** Pictures, words and class names, placed on a map so that none covers another. */

import { inOwnDirection } from "../locales/say.js";
import { spreadSample } from "../math/sample.js";
import { line, rimmedText } from "./marks.js";

/** @import { Projected } from "./camera.js" */
/** @import { Look } from "./scatter.js" */
/**
 * @typedef {object} Glyphs what may be drawn
 * @property {ArrayLike<number>} [pictures] square grey images, end to end
 * @property {ArrayLike<string>} [words]
 * @property {string[]} [tags] a name for each colour
 * @property {number} size of text, in pixels
 * @typedef {{ x: number, y: number, size: number, color: string }
 *   & ({ text: string, bold?: boolean, leader?: number[][] } | { pixels: number[] })} Placed
 */

const CELL = 4;
const MOST_TAGS = 20;
const TAG_SAMPLE = 1000;
const LONGEST_TEXT = 24;

/** @param {string} text */
export const shortened = (text, most = LONGEST_TEXT) =>
  inOwnDirection(text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** Dots give way to pictures and words. @param {Glyphs} glyphs */
export const dotScale = ({ pictures, words }) => (pictures || words ? 0.45 : 1);

/** Hands out boxes of the canvas, first come first served. @param {Projected} points */
export function floorPlan({ width, height }) {
  const across = Math.ceil(width / CELL) + 1;
  const taken = new Uint8Array(across * (Math.ceil(height / CELL) + 1));
  /**
   * @param {number} x
   * @param {number} y
   * @param {number} w
   * @param {number} h
   */
  return (x, y, w, h) => {
    if (!(x > w / 2 && x < width - w / 2 && y > h / 2 && y < height - h / 2)) return false;
    const [left, right, top, bottom] = [x - w / 2, x + w / 2, y - h / 2, y + h / 2].map((edge) =>
      Math.round(edge / CELL),
    );
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++)
        if (taken[row * across + column]) return false;
    for (let row = top; row < bottom; row++)
      taken.fill(1, row * across + left, row * across + right);
    return true;
  };
}

/** Runs at every repaint, where a typed sort beats d3's median. @param {number[]} values */
const median = (values) => new Float32Array(values).sort()[values.length >> 1];

/**
 * The middle of each class that has gathered in one place.
 * @param {Projected} points
 * @param {ArrayLike<number>} of
 * @param {number[]} sample
 */
export function gatherings({ x, y }, of, sample) {
  /** @param {number[]} rows */
  const measure = (rows) => {
    const [cx, cy] = [x, y].map((axis) => median(rows.map((i) => axis[i])));
    return { cx, cy, spread: median(rows.map((i) => Math.hypot(x[i] - cx, y[i] - cy))) };
  };
  const whole = measure(sample).spread;
  const all = [...new Set(sample.map((i) => of[i]))].map((color) => ({
    color,
    ...measure(sample.filter((i) => of[i] === color)),
  }));
  const gathered = all.filter(({ spread }) => spread < 0.45 * whole);
  return 2 * gathered.length >= all.length ? gathered : []; // A lone one is likely chance.
}

/**
 * Whether a reader would take a box to name this class: most points under it, or else the nearest, are its own.
 * @param {Projected} points
 * @param {ArrayLike<number>} of
 * @param {number[]} sample
 * @param {number} color
 * @param {number[]} box its middle and size
 */
function names({ x, y }, of, sample, color, [cx, cy, wide, tall]) {
  let lead = 0;
  let nearest = -1;
  let least = Number.POSITIVE_INFINITY;
  for (const i of sample) {
    const gap =
      Math.max(0, Math.abs(x[i] - cx) - wide / 2) ** 2 +
      Math.max(0, Math.abs(y[i] - cy) - tall / 2) ** 2;
    if (!gap) lead += of[i] === color ? 1 : -1;
    if (gap < least) [nearest, least] = [of[i], gap];
  }
  return least ? nearest === color : lead > 0;
}

/**
 * @param {Projected} points
 * @param {Look} look
 * @param {Glyphs} glyphs
 * @returns {Placed[]}
 */
export function placeGlyphs(points, { coloring, selection, theme }, glyphs) {
  const { pictures, words, tags, size } = glyphs;
  if (!pictures && !words && !tags) return [];
  const claim = floorPlan(points);
  /** @type {Placed[]} */
  const placed = [];
  if (tags && tags.length <= MOST_TAGS && coloring.of && !words && !pictures) {
    const sample = spreadSample(points.x.length, TAG_SAMPLE);
    const of = coloring.of;
    for (const { color, cx, cy, spread } of gatherings(points, of, sample)) {
      if (cx < 0 || cx > points.width || cy < 0 || cy > points.height) continue;
      const text = shortened(tags[color], Math.max(LONGEST_TEXT, Math.floor(points.width / size)));
      const tall = size * (text.length > 2 ? 1.05 : 1.35);
      const wide = 0.6 * text.length * tall;
      const inset = (wide + tall) / 2; // Half a letter clear of the edge.
      const x = Math.max(inset, Math.min(points.width - inset, cx));
      // A name goes above or below a cluster that it would hide.
      const clear = 1.6 * spread + 0.55 * tall;
      const heights = spread < 0.8 * tall ? [cy - clear, cy + clear, cy] : [cy];
      /** @param {number[]} box */
      const isOwn = (...box) => names(points, of, sample, color, box);
      // A name that the edge has pushed aside mustn't have its middle on another class.
      const y = heights.find(
        (at) =>
          isOwn(x, at, wide, tall) && (x === cx || isOwn(x, at, 0, 0)) && claim(x, at, wide, tall),
      );
      if (y !== undefined) placed.push({ text, x, y, size: tall, color: theme.ink, bold: true });
    }
  }
  const area = pictures ? pictures.length / points.x.length : 0;
  // Words round a selection are what gives it a meaning, so they stay, in grey.
  const all = words || pictures ? points.x.keys() : [];
  for (const i of selection.size ? new Set([...selection, ...(words ? all : [])]) : all) {
    const isLit = !selection.size || selection.has(i);
    const x = points.x[i];
    const y = points.y[i];
    const color = isLit ? coloring.colors[coloring.of?.[i] ?? 0] : theme.edge;
    if (pictures && claim(x, y, 2 * size, 2 * size)) {
      const pixels = Array.from({ length: area }, (_, k) => pictures[i * area + k]);
      placed.push({ pixels, x, y, size: 2 * size, color });
    } else if (words && claim(x, y, 0.56 * size * words[i].length + 2, size)) {
      placed.push({ text: words[i], x, y, size, color });
    }
  }
  return placed;
}

/**
 * A picture in one ink, on paper.
 * @param {ArrayLike<number>} pixels
 * @param {string} ink
 * @param {string} paper
 * @param {HTMLCanvasElement} canvas
 */
export function inkPicture(pixels, ink, paper, canvas = document.createElement("canvas")) {
  const side = Math.sqrt(pixels.length);
  if (canvas.width !== side) Object.assign(canvas, { width: side, height: side });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  const image = new ImageData(side, side);
  for (let k = 0; k < pixels.length; k++) image.data[4 * k + 3] = pixels[k];
  context.putImageData(image, 0, 0);
  for (const [blend, fillStyle] of [
    ["source-in", ink],
    ["destination-over", paper],
  ]) {
    Object.assign(context, { globalCompositeOperation: blend, fillStyle });
    context.fillRect(0, 0, side, side);
  }
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Placed[]} placed
 * @param {Look} look
 */
export function paintGlyphs(context, placed, { theme }) {
  /** @type {HTMLCanvasElement | undefined} */
  let stamp;
  for (const glyph of placed) {
    const { x, y, size, color } = glyph;
    if ("text" in glyph) {
      if (glyph.leader) line(context, glyph.leader, theme.soft, 0.7);
      context.font = `${glyph.bold ? 700 : 500} ${size}px ${theme.font}`;
      rimmedText(context, glyph.text, x, y, color, theme);
    } else {
      stamp = inkPicture(glyph.pixels, color, theme.paper, stamp);
      context.drawImage(stamp, x - size / 2, y - size / 2, size, size);
    }
  }
}
