/** Paints a point's picture. */
import { rgb } from "d3-color";

/** @import { Pictures } from "#protocol" */

const MOST_SPRITES = 6000;

/**
 * A drawing is in one ink, on paper. A photo keeps its own colours.
 * @param {Pictures} pictures
 * @param {number} row
 * @param {string} ink
 * @param {string} paper
 */
function imageOf({ values, side, channels }, row, ink, paper) {
  const image = new ImageData(side, side);
  const [from, to] = [rgb(paper), rgb(ink)].map(({ r, g, b }) => [r, g, b]);
  const start = row * side * side * channels;
  for (let k = 0; k < side * side; k++) {
    for (let c = 0; c < 3; c++)
      image.data[4 * k + c] =
        channels === 3
          ? values[start + 3 * k + c]
          : from[c] + (to[c] - from[c]) * Math.min(1, values[start + k] / 215);
    image.data[4 * k + 3] = 255;
  }
  return image;
}

/**
 * @param {Pictures} pictures
 * @param {number} row
 * @param {string} ink
 * @param {string} paper
 */
export const pictureCanvas = (pictures, row, ink, paper) =>
  canvasOf(imageOf(pictures, row, ink, paper));

/** @param {ImageData} image */
export function canvasOf(image) {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @type {WeakMap<Pictures, { pad: OffscreenCanvas, made: Map<string, ImageBitmap> }>} */
const sprites = new WeakMap();

/**
 * The same, kept for the frames to come.
 * @param {Pictures} pictures
 * @param {number} row
 * @param {string} ink
 * @param {string} paper
 */
export function spriteOf(pictures, row, ink, paper) {
  const { side } = pictures;
  const own = sprites.get(pictures) ?? { pad: new OffscreenCanvas(side, side), made: new Map() };
  sprites.set(pictures, own);
  const key = row + ink + paper;
  if (!own.made.has(key)) {
    if (own.made.size > MOST_SPRITES) own.made.clear();
    const context = own.pad.getContext("2d", { willReadFrequently: true });
    context?.putImageData(imageOf(pictures, row, ink, paper), 0, 0);
    own.made.set(key, own.pad.transferToImageBitmap());
  }
  return /** @type {ImageBitmap} */ (own.made.get(key));
}
