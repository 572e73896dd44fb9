/** A soft wash, in the points' own colours, that is deeper where they are denser. */
import { blur2 } from "d3-array";
import { rgb } from "d3-color";
import { spreadOrder } from "../math/sample.js";

const CELLS = 64;
const MOST_POINTS = 5000;
const DEEPEST = 0.26;
/** So that the edge of the canvas draws no line. */
const FADING_CELLS = 3;

/**
 * A small image, to be stretched over the map.
 * @param {import("./camera.js").Projected} points
 * @param {import("./scatter.js").Look} look
 * @param {number} zoom
 */
export function shadingOf({ x, y, width, height }, { coloring }, zoom) {
  const cell = Math.sqrt(width * height) / CELLS;
  const across = Math.ceil(width / cell);
  const down = Math.ceil(height / cell);
  const inks = coloring.colors.map((color) => rgb(color));
  const [red, green, blue, mass] = Array.from({ length: 4 }, () => new Float32Array(across * down));
  const rows = spreadOrder(x.length).subarray(0, MOST_POINTS);
  for (const i of rows) {
    if (!(x[i] >= 0 && x[i] < width && y[i] >= 0 && y[i] < height)) continue;
    const k = Math.floor((y[i] / height) * down) * across + Math.floor((x[i] / width) * across);
    const ink = inks[coloring.of?.[i] ?? 0];
    red[k] += ink.r;
    green[k] += ink.g;
    blue[k] += ink.b;
    mass[k]++;
  }
  for (const data of [red, green, blue, mass])
    blur2({ data, width: across, height: down }, Math.min(5, 1.5 * zoom));
  const typical = rows.length / (0.2 * CELLS * CELLS * zoom * zoom);
  const image = new ImageData(across, down);
  mass.forEach((sum, k) => {
    if (sum < 1e-4) return;
    const [column, row] = [k % across, Math.floor(k / across)];
    const fromEdge = Math.min(column, row, across - 1 - column, down - 1 - row);
    const fade = Math.min(1, fromEdge / FADING_CELLS);
    const alpha = 255 * DEEPEST * fade * (1 - Math.exp((-1.5 * sum) / typical));
    image.data.set([red[k] / sum, green[k] / sum, blue[k] / sum, alpha], 4 * k);
  });
  return image;
}
