/** A figure in pixels. */

import { say } from "../../locales/say.js";
import { paintGlyphs } from "../../plot/paint-glyphs.js";
import { Scatter } from "../../plot/scatter.js";
import { drawBox } from "../map/input-plot.js";
import { drawLinks } from "../shared/listening.js";
import { TEXT_SIZE, UNITS_PER_MM } from "./figure.js";

/** @import { Figure } from "./figure.js" */

const MM_PER_INCH = 25.4;
/** Safari makes no larger canvas. */
const MOST_PIXELS = 16_777_216;
/** The signature and the header chunk. */
const PNG_HEAD = 33;

/**
 * @param {number} mm
 * @param {number} dpi
 */
export const pixelsFor = (mm, dpi) => Math.round((mm * dpi) / MM_PER_INCH);

/** Paints figures on one canvas. */
export function figureCanvas() {
  const canvas = document.createElement("canvas");
  const pane = document.createElement("canvas");
  const [context, inner] = [canvas, pane].map(
    (c) => /** @type {CanvasRenderingContext2D} */ (c.getContext("2d")),
  );
  const scatter = new Scatter();

  /**
   * @param {Figure} figure
   * @param {number} scale pixels to a unit
   */
  function paint({ width, height, theme, maps, texts, keys }, scale) {
    Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const { x, y, points, look, glyphs, box, links } of maps) {
      Object.assign(pane, { width: points.width * scale, height: points.height * scale });
      inner.scale(scale, scale);
      scatter.paint(inner, points, look);
      if (box) drawBox(inner, points, box, theme.soft);
      paintGlyphs(
        inner,
        points,
        glyphs,
        look,
        () => links && drawLinks(links, inner, points, look),
      );
      context.drawImage(pane, Math.round(x * scale), Math.round(y * scale));
    }
    context.scale(scale, scale);
    Object.assign(context, { textBaseline: "middle", fillStyle: theme.ink, direction: "ltr" });
    for (const { text, x, y, size } of texts) {
      context.font = `${size ? `700 ${size}` : TEXT_SIZE}px ${theme.font}`;
      context.fillText(text, x, y);
    }
    for (const { path, color, x, y } of keys) {
      context.setTransform(scale, 0, 0, scale, scale * x, scale * y);
      context.fillStyle = color;
      context.fill(new Path2D(path));
    }
  }
  return { canvas, paint };
}

/** The chunk that tells a word processor how large the picture is. @param {number} dpi */
function resolutionChunk(dpi) {
  const chunk = new Uint8Array(21);
  const fields = new DataView(chunk.buffer);
  const perMetre = pixelsFor(1000, dpi);
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  fields.setUint32(8, perMetre);
  fields.setUint32(12, perMetre);
  chunk[16] = 1;
  let crc = -1;
  for (const byte of chunk.subarray(4, 17)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  fields.setInt32(17, ~crc);
  return chunk;
}

/**
 * @param {Figure} figure
 * @param {number} dpi
 */
export async function figureToPng(figure, dpi) {
  const scale = dpi / MM_PER_INCH / UNITS_PER_MM;
  if (figure.width * figure.height * scale ** 2 > MOST_PIXELS)
    throw new RangeError(say("save.too_many_pixels"));
  const { canvas, paint } = figureCanvas();
  paint(figure, scale);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error(say("save.no_picture"));
  return new Blob([blob.slice(0, PNG_HEAD), resolutionChunk(dpi), blob.slice(PNG_HEAD)], {
    type: blob.type,
  });
}
