/** A GIF that loops, with one palette for all its frames, so that no colour flickers. */
import { rgb } from "d3-color";
import { applyPalette, GIFEncoder, quantize, snapColorsToPalette } from "gifenc";

/** @import { Encoder, Sample } from "./formats.js" */

/** Fewer colours make a smaller file, but photos, shading and many classes need them all. */
const COLORS = 127;
const MOST_COLORS = 255;
const LEAVE_IN_PLACE = 1;

/** @param {HTMLCanvasElement} canvas */
function pixelsOf(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

/** @param {Sample[]} samples */
function paletteOf(samples) {
  const size = 4 * samples[0].canvas.width * samples[0].canvas.height;
  const pixels = new Uint8Array(size * samples.length);
  for (const [k, { canvas }] of samples.entries()) pixels.set(pixelsOf(canvas), k * size);
  const { maps, theme } = samples[0].figure;
  const isRich = maps.some(
    ({ glyphs, look }) =>
      glyphs.shading ||
      look.coloring.colors.length > 12 ||
      glyphs.points.some((glyph) => "pictures" in glyph && glyph.pictures.channels === 3),
  );
  const palette = quantize(pixels, isRich ? MOST_COLORS : COLORS);
  // Paper that is a shade off would show as a box on the reader's page.
  const { r, g, b } = rgb(theme.paper);
  snapColorsToPalette(palette, [[r, g, b]], 16);
  return palette;
}

/**
 * Pixels that stay the same become clear, unless that would break a run of one colour.
 * @param {Uint8Array} now
 * @param {Uint8Array} before
 * @param {number} clear
 */
function changesOf(now, before, clear) {
  const changes = now.slice();
  for (let k = 0; k < now.length; k++)
    if (now[k] === before[k] && now[k] !== changes[k - 1]) changes[k] = clear;
  return changes;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} rate
 * @param {Sample[]} samples
 * @returns {Encoder}
 */
export function open(canvas, rate, samples) {
  const palette = paletteOf(samples);
  const clear = palette.length;
  const gif = GIFEncoder();
  /** @type {Uint8Array | null} */
  let before = null;
  return {
    add(ticks) {
      const now = applyPalette(pixelsOf(canvas), palette);
      gif.writeFrame(before ? changesOf(now, before, clear) : now, canvas.width, canvas.height, {
        ...(before
          ? { transparent: true, transparentIndex: clear }
          : { palette: [...palette, palette[0]] }),
        delay: (1000 * ticks) / rate,
        dispose: LEAVE_IN_PLACE,
      });
      before = now;
    },
    finish() {
      gif.finish();
      return new Blob([gif.bytes()], { type: "image/gif" });
    },
  };
}
