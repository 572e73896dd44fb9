/** Pictures, texts and names, placed on a map so that none covers another. */

import { inOwnDirection } from "../locales/say.js";
import { spreadOrder } from "../math/sample.js";
import { FloorPlan } from "./floor-plan.js";
import { disc, line, rimmedText } from "./marks.js";
import { NameLayout } from "./names.js";
import { legibleColor } from "./palette.js";
import { canvasOf, spriteOf } from "./pictures.js";
import { shadingOf } from "./shading.js";
import { ruler, wrapWithin } from "./wrap.js";

/** @import { Pictures } from "#protocol" */
/** @import { Projected } from "./camera.js" */
/** @import { Box } from "./floor-plan.js" */
/** @import { Look } from "./scatter.js" */
/**
 * @typedef {object} Glyphs what may be drawn
 * @property {Pictures} [pictures]
 * @property {string[]} [texts]
 * @property {import("./names.js").Named} [names]
 * @property {boolean} [isShaded]
 * @property {number} size of text, in pixels
 * @property {number} zoom
 *
 * @typedef {{ x: number, y: number, size: number, color: string }
 *   & ({ text: string, bold?: boolean, leader?: number[][], badgeRadius?: number }
 *     | { pictures: Pictures, row: number })} Placed
 * @typedef {{ shading?: ImageData, points: Placed[], names: Placed[] }} Layout in painting order
 */

const LONGEST_TEXT = 24;
/** Of a larger map, only this many of the points in view are tried. */
const MOST_TRIED = 6000;
/** A glyph needs more room to come than to stay, so that none flickers. */
const ROOM_TO_COME = 1.08;
const ROOM_TO_STAY = 0.9;
/** On a smaller canvas, pictures and texts would hide the shape of the map. */
const SMALLEST_SIDE = 190;

/** @param {string} text */
export const shortened = (text, most = LONGEST_TEXT) =>
  inOwnDirection(text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** @param {string} text */
const isWord = (text) => text.length <= LONGEST_TEXT;

/** Dots give way to pictures and words. @param {Glyphs} glyphs */
export const dotScale = ({ pictures, texts }) =>
  pictures || texts?.slice(0, 9).every(isWord) ? 0.45 : texts ? 0.8 : 1;

/**
 * As large as the points' spacing allows, and never too small to make out.
 * @param {Projected} points
 * @param {Pictures} pictures
 * @param {Glyphs} glyphs
 */
function pictureSize({ x, width, height }, { side, channels }, { size, zoom }) {
  const smallest = size * (channels === 3 ? 2.3 : side > 16 ? 1.45 : 1.05);
  const spacing = Math.min(width, height) / Math.sqrt(x.length);
  return Math.round(
    Math.min(
      smallest * 2.6,
      Math.max(smallest, spacing * (channels === 3 ? 0.9 : 1)) * zoom ** 0.4,
    ),
  );
}

/** Lays out one canvas, frame after frame. What it showed last comes first, so the choice is steady. */
export class GlyphLayout {
  #names = new NameLayout();
  /** @type {Set<number>} */
  #shown = new Set();
  /** @type {{ key: string, texts?: string[], lines: Map<number, { lines: string[], wide: number }> }} */
  #wrapped = { key: "", lines: new Map() };

  /**
   * @param {Projected} points
   * @param {Look} look
   * @param {Glyphs} glyphs
   * @returns {Layout}
   */
  place(points, look, glyphs) {
    const { pictures, texts, names, size, zoom } = glyphs;
    if (!pictures && !texts && !names) return { points: [], names: [] };
    const floor = new FloorPlan(points);
    const hasRoom = zoom * Math.min(points.width, points.height) >= SMALLEST_SIDE;
    const side = pictures && hasRoom ? pictureSize(points, pictures, glyphs) : 0;
    const clearance = Math.max(look.radius + 1, side / 2);
    const manner = { size: 1.12 * size, zoom, clearance, amongPictures: side > 0 };
    return {
      shading: glyphs.isShaded && !look.selection.size ? shadingOf(points, look, zoom) : undefined,
      names: names ? this.#names.place(points, look, names, manner, floor) : [],
      points:
        hasRoom && (pictures || texts) ? this.#placePoints(points, look, glyphs, side, floor) : [],
    };
  }

  /**
   * @param {Projected} points
   * @param {Look} look
   * @param {Glyphs} glyphs
   * @param {number} side of a picture
   * @param {FloorPlan} floor
   */
  #placePoints(points, look, glyphs, side, floor) {
    const { x, y, width, height } = points;
    const { coloring, selection, theme } = look;
    const { pictures } = glyphs;
    const inks = coloring.colors.map((color) => legibleColor(color, theme));
    const before = this.#shown;
    const shown = new Set();
    /** @type {Placed[]} */
    const placed = [];
    /** @param {number} i */
    const attempt = (i) => {
      if (!floor.isOpenAt(x[i], y[i]) || shown.has(i)) return;
      const isLit = !selection.size || selection.has(i);
      const color = coloring.of?.[i] ?? 0;
      const text = pictures ? null : this.#textAt(i, points, look, glyphs);
      /** @type {Box} */
      const box = text?.box ?? [x[i], y[i], side, side];
      const room = before.has(i) ? ROOM_TO_STAY : ROOM_TO_COME;
      const slack = (room - 1) * box[3];
      if (!floor.isFree([box[0], box[1], box[2] + slack, box[3] + slack])) return;
      floor.take(box);
      shown.add(i);
      const ink = isLit ? coloring.colors[color] : theme.line;
      if (pictures) placed.push({ pictures, row: i, x: x[i], y: y[i], size: side, color: ink });
      for (const line of text?.lines ?? [])
        placed.push({
          ...line,
          color: !isLit ? theme.edge : text?.isWord ? inks[color] : theme.soft,
        });
    };
    for (const i of before) if (selection.has(i)) attempt(i);
    for (const i of selection) attempt(i);
    // Words round a selection are what gives it a meaning, so they stay, in grey.
    if (!selection.size || !pictures) {
      for (const i of before) attempt(i);
      let tried = 0;
      for (const i of spreadOrder(x.length)) {
        if (!(x[i] > 0 && x[i] < width && y[i] > 0 && y[i] < height)) continue;
        if (++tried > MOST_TRIED) break;
        attempt(i);
      }
    }
    this.#shown = shown;
    return placed;
  }

  /**
   * A word stands for its point. A sentence hangs under it, and leaves room to see the others.
   * @param {number} i
   * @param {Projected} points
   * @param {Look} look
   * @param {Glyphs} glyphs
   */
  #textAt(i, { x, y }, { theme, radius }, { texts = [], size: full, zoom }) {
    const isClose = zoom >= 2;
    const size = isWord(texts[i]) || isClose ? full : 0.85 * full;
    const key = [full, isClose, theme.font].join();
    if (this.#wrapped.key !== key || this.#wrapped.texts !== texts)
      this.#wrapped = { key, texts, lines: new Map() };
    let own = this.#wrapped.lines.get(i);
    if (!own) {
      const widthOf = ruler(`500 ${size}px ${theme.font}`);
      const lines = wrapWithin(shortened(texts[i], 200), 13 * size, widthOf, isClose ? 3 : 2);
      own = { lines, wide: Math.max(...lines.map(widthOf)) };
      this.#wrapped.lines.set(i, own);
    }
    const height = 1.15 * size;
    const top = isWord(texts[i]) ? y[i] - height / 2 : y[i] + radius + 1;
    const margin = isWord(texts[i]) ? 0 : (0.6 + 4.5 / zoom ** 2) * size;
    const tall = height * own.lines.length;
    return {
      isWord: isWord(texts[i]),
      box: /** @type {Box} */ ([x[i], top + tall / 2, own.wide + 4 + margin / 2, tall + margin]),
      lines: own.lines.map((text, k) => ({ text, size, x: x[i], y: top + (k + 0.5) * height })),
    };
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Projected} points
 * @param {Layout} layout
 * @param {Look} look
 * @param {() => void} [underNames] paints a view's own marks
 */
export function paintGlyphs(context, { width, height }, layout, { theme }, underNames) {
  /** @param {Placed} glyph */
  function paint(glyph) {
    const { x, y, size, color } = glyph;
    if ("pictures" in glyph) {
      const sprite = spriteOf(glyph.pictures, glyph.row, color, theme.paper);
      return context.drawImage(sprite, x - size / 2, y - size / 2, size, size);
    }
    if (glyph.leader) line(context, glyph.leader, color, 1);
    context.font = `${glyph.bold ? 700 : 500} ${size}px ${theme.font}`;
    if (!glyph.badgeRadius) return rimmedText(context, glyph.text, x, y, color, theme);
    disc(context, x, y, glyph.badgeRadius, color);
    rimmedText(context, glyph.text, x, y + 0.05 * size, theme.paper, { ...theme, paper: color });
  }
  if (layout.shading) context.drawImage(canvasOf(layout.shading), 0, 0, width, height);
  layout.points.forEach(paint);
  underNames?.();
  layout.names.forEach(paint);
}
