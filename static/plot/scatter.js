import { SHAPE_COUNT, shapePath } from "./palette.js";
import { Stamper } from "./stamper.js";

/** @import { Projected } from "./camera.js" */
/** @import { Coloring, Theme } from "./palette.js" */
/** @typedef {{ coloring: Coloring, selection: ReadonlySet<number>, theme: Theme, radius: number, isPrint?: boolean }} Look */
/** @typedef {(i: number, color: number, shape: number, size: number, alpha: number) => void} Mark */

/** On a screen, below this radius a shape is only a ragged dot. */
const SMALLEST_SHAPE = 2.5;
/** From this radius up, a rim of paper keeps points that overlap from merging. */
const SMALLEST_RIMMED = 4;

/**
 * Smaller as points crowd, larger as the camera closes in.
 * @param {Projected} points
 * @param {number} zoom
 */
export function pointRadius({ x, width, height }, zoom) {
  const side = Math.sqrt(width * height);
  return Math.max(
    0.8,
    Math.min(side / 100 + 0.8, ((0.026 * side) / x.length ** 0.28) * zoom ** 0.4),
  );
}

/**
 * Visits the points in view in painting order: far before near, and the selection last.
 * @param {Projected} points
 * @param {Look} look
 * @param {Mark} mark
 */
export function eachMark(
  { x, y, depth, width, height },
  { coloring, selection, radius, isPrint },
  mark,
) {
  const order = depth ? farToNear(depth) : null;
  const pad = 3 * radius;
  const isShaped = coloring.shaped && (isPrint || radius >= SMALLEST_SHAPE);
  const faded = coloring.range ? 0.4 : 0.12; // A number is read against the other points' values.
  for (const selected of selection.size ? [false, true] : [true]) {
    for (let k = 0; k < x.length; k++) {
      const i = order ? order[k] : k;
      if (selection.size && selection.has(i) !== selected) continue;
      if (!(x[i] > -pad && x[i] < width + pad && y[i] > -pad && y[i] < height + pad)) continue;
      const color = coloring.of?.[i] ?? 0;
      const nearness = depth ? Math.max(-1, Math.min(1, depth[i])) : 0;
      const alpha = selected ? (depth ? 0.75 + 0.25 * nearness : 0.88) : faded;
      mark(i, color, isShaped ? color % SHAPE_COUNT : 0, 1 + 0.3 * nearness, alpha);
    }
  }
}

/**
 * A counting sort on 256 layers, which is all the order that painting needs.
 * @param {Float32Array} depth
 */
function farToNear(depth) {
  const layers = new Uint8ClampedArray(depth.length);
  const starts = new Int32Array(257);
  for (let i = 0; i < depth.length; i++) {
    layers[i] = (depth[i] + 1) * 127.5;
    starts[layers[i] + 1]++;
  }
  for (let layer = 1; layer < 257; layer++) starts[layer] += starts[layer - 1];
  const order = new Int32Array(depth.length);
  for (let i = 0; i < depth.length; i++) order[starts[layers[i]]++] = i;
  return order;
}

/**
 * Paints the paper and the points as paths.
 * @param {CanvasRenderingContext2D} context
 * @param {Projected} points
 * @param {Look} look
 */
export function paintPaths(context, points, look) {
  const paths = Array.from(
    { length: SHAPE_COUNT },
    (_, shape) => new Path2D(shapePath(shape, look.radius)),
  );
  const ratio = context.getTransform().a;
  context.save();
  context.fillStyle = look.theme.paper;
  context.fillRect(0, 0, points.width + 1, points.height + 1);
  Object.assign(context, { strokeStyle: look.theme.paper, lineWidth: 1.5, lineJoin: "round" });
  eachMark(points, look, (i, color, shape, size, alpha) => {
    context.setTransform(
      ratio * size,
      0,
      0,
      ratio * size,
      ratio * points.x[i],
      ratio * points.y[i],
    );
    context.globalAlpha = alpha;
    context.fillStyle = look.coloring.colors[color];
    if (look.radius >= SMALLEST_RIMMED) context.stroke(paths[shape]);
    context.fill(paths[shape]);
  });
  context.restore();
}

/** Above this many points on screen, paths are too slow to animate. */
const MOST_PATHS = 1500;

/** Paints one canvas again and again, by whichever way is quicker. */
export class Scatter {
  #stamper = new Stamper();

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Projected} points
   * @param {Look} look
   * @param {number} [canvases] how many such are on screen
   */
  paint(context, points, look, canvases = 1) {
    if (points.x.length * canvases <= MOST_PATHS) paintPaths(context, points, look);
    else this.#stamper.paint(context, points, look, (mark) => eachMark(points, look, mark));
  }
}
