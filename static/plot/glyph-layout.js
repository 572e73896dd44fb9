/** Pictures, texts and names, placed on a map so that none covers another. */

import { spreadOrder } from "../math/sample.js";
import { FloorPlan } from "./floor-plan.js";
import { areWords, isWord, shortened } from "./glyphs.js";
import { NameLayout } from "./names.js";
import { legibleColor } from "./palette.js";
import { shadingOf } from "./shading.js";
import { ruler, wrapWithin } from "./wrap.js";

/** @import { Pictures } from "#protocol" */
/** @import { Projected } from "./camera.js" */
/** @import { Box } from "./floor-plan.js" */
/** @import { Glyphs, Layout, Placed } from "./glyphs.js" */
/** @import { Look } from "./scatter.js" */
/** @typedef {{ box: Box, glyphs: Placed[], side?: number }} Spot `side` is 1 below the point, and −1 above */
/** @typedef {(row: number) => Spot[]} SpotFinder best first */

/** Of a larger map, only this many of the points in view are tried. */
const MOST_TRIED = 6000;
/** A glyph needs more room to come than to stay, so that none flickers. */
const ROOM_TO_COME = 1.08;
const ROOM_TO_STAY = 0.9;
/** On a smaller canvas, pictures and texts would hide the shape of the map. */
const SMALLEST_SIDE = 190;
/** Photos are what their map is looked at for, so they stay longer. */
const SMALLEST_WITH_PHOTOS = 120;
/** From here on, the texts matter more than the points that they hide. */
const CLOSE_ZOOM = 2;
/** The texts of a selection this small, such as a search's, come before the names. */
const FEW_SELECTED = 30;
const LINE_HEIGHT = 1.15;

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
  /** The rows that have a glyph, and its side of their point. @type {Map<number, number | undefined>} */
  #shown = new Map();
  /** @type {{ key: string, texts?: string[], lines: Map<number, { lines: string[], wide: number }> }} */
  #wrapped = { key: "", lines: new Map() };

  /**
   * @param {Projected} points
   * @param {Look} look
   * @param {Glyphs} glyphs
   * @param {Box[]} [taken] by something else that is drawn on the map
   * @returns {Layout}
   */
  place(points, look, glyphs, taken = []) {
    const { pictures, texts, names, size, zoom, sparesPoints } = glyphs;
    if (!pictures && !texts && !names) return { points: [], names: [] };
    const floor = new FloorPlan(points);
    for (const box of taken) floor.take(box);
    const smallest = pictures?.channels === 3 ? SMALLEST_WITH_PHOTOS : SMALLEST_SIDE;
    const hasRoom = zoom * Math.min(points.width, points.height) >= smallest;
    const side = pictures && hasRoom ? pictureSize(points, pictures, glyphs) : 0;
    const clearance = Math.max(look.radius + 1, side / 2);
    const manner = {
      size: 1.12 * size,
      zoom,
      clearance,
      sparesPoints,
      pictures: side ? pictures : undefined,
    };
    const findSpots = pictures
      ? pictureSpots(points, look, pictures, side, floor)
      : this.#textSpots(points, look, glyphs, floor);
    const shown = new Map();
    /** @param {Iterable<number>} rows */
    const placeRows = (rows) =>
      hasRoom && (pictures || texts) ? this.#placeRows(rows, points, findSpots, floor, shown) : [];
    const { selection } = look;
    const selected = [...[...this.#shown.keys()].filter((i) => selection.has(i)), ...selection];
    const first = !pictures && selection.size <= FEW_SELECTED ? placeRows(selected) : [];
    const placedNames = names ? this.#names.place(points, look, names, manner, floor) : [];
    // Words round a selection are what gives it a meaning, so they stay, in grey.
    const hasOthers = !selection.size || (!pictures && !!texts && areWords(texts));
    const others = hasOthers ? [this.#shown.keys(), spreadOrder(points.x.length)] : [];
    const placed = [selected, ...others].flatMap(placeRows);
    this.#shown = shown;
    return {
      shading: glyphs.isShaded && !selection.size ? shadingOf(points, look, zoom) : undefined,
      names: placedNames,
      points: [...first, ...placed],
    };
  }

  /**
   * @param {Iterable<number>} rows
   * @param {Projected} points
   * @param {SpotFinder} findSpots
   * @param {FloorPlan} floor
   * @param {Map<number, number | undefined>} shown gains those that have room
   */
  #placeRows(rows, { x, y, width, height }, findSpots, floor, shown) {
    /** @type {Placed[]} */
    const placed = [];
    let tried = 0;
    for (const i of rows) {
      if (!(x[i] > 0 && x[i] < width && y[i] > 0 && y[i] < height) || shown.has(i)) continue;
      if (++tried > MOST_TRIED) break;
      const room = this.#shown.has(i) ? ROOM_TO_STAY : ROOM_TO_COME;
      const spot = findSpots(i).find(({ box: [cx, cy, wide, tall] }) =>
        floor.isFree([cx, cy, wide + (room - 1) * tall, room * tall]),
      );
      if (!spot) continue;
      floor.take(spot.box);
      shown.set(i, spot.side);
      placed.push(...spot.glyphs);
    }
    return placed;
  }

  /**
   * A word stands for its point. A sentence goes under or over it, and at first hides no other.
   * @param {Projected} points
   * @param {Look} look
   * @param {Glyphs} glyphs
   * @param {FloorPlan} floor
   * @returns {SpotFinder}
   */
  #textSpots({ x, y, width }, look, { texts = [], size: full, zoom }, floor) {
    const { theme, radius, coloring, selection } = look;
    const isClose = zoom >= CLOSE_ZOOM;
    const isOfWords = areWords(texts);
    const inks = coloring.colors.map((color) => legibleColor(color, theme));
    const key = [full, isClose, theme.font].join();
    if (this.#wrapped.key !== key || this.#wrapped.texts !== texts)
      this.#wrapped = { key, texts, lines: new Map() };
    return (i) => {
      const isPoint = isOfWords && isWord(texts[i]);
      const isSelected = selection.has(i);
      if ((isPoint || !isSelected) && !floor.isOpenAt(x[i], y[i])) return [];
      const size = isPoint || isClose ? full : Math.max(Math.min(full, 11), 0.85 * full);
      const { lines, wide } = this.#linesOf(i, texts[i], size, theme.font, isClose ? 3 : 2);
      if (!wide) return [];
      const tall = LINE_HEIGHT * size * lines.length;
      const own = isPoint ? inks[coloring.of?.[i] ?? 0] : isSelected ? theme.ink : theme.soft;
      const color = selection.size && !isSelected ? theme.edge : own;
      /** @type {(cx: number, cy: number) => (Placed & { text: string })[]} */
      const about = (cx, cy) =>
        lines.map((text, k) => {
          const down = LINE_HEIGHT * size * (k - (lines.length - 1) / 2);
          return { text, size, color, x: cx, y: cy + down };
        });
      if (isPoint) return [{ box: [x[i], y[i], wide + 4, tall], glyphs: about(x[i], y[i]) }];

      const gap = radius + 0.7 * size;
      const margin = isSelected ? size : (0.6 + 3 / zoom ** 2) * size;
      const half = wide / 2 + margin / 4 + size;
      const cx = Math.max(half, Math.min(width - half, x[i]));
      const mayHide = !isClose ? 0 : isSelected ? Number.POSITIVE_INFINITY : zoom;
      const first = this.#shown.get(i) ?? 1;
      return [first, -first].flatMap((side) => {
        const cy = y[i] + side * (gap + tall / 2);
        if (floor.pointsIn([cx, cy, wide + 2 * radius, tall + 2 * radius]) > mayHide) return [];
        const [top, ...others] = about(cx, cy);
        const leader = [radius, gap - 1].map((away) => [x[i], y[i] + side * away]);
        /** @type {Box} */
        const box = [cx, cy, wide + 4 + margin / 2, tall + Math.max(margin, 2 * gap)];
        return { side, box, glyphs: [{ ...top, leader }, ...others] };
      });
    };
  }

  /**
   * @param {number} row
   * @param {string} text
   * @param {number} size
   * @param {string} font
   * @param {number} most lines
   */
  #linesOf(row, text, size, font, most) {
    const known = this.#wrapped.lines.get(row);
    if (known) return known;
    const widthOf = ruler(`500 ${size}px ${font}`);
    const lines = wrapWithin(shortened(text, 200), 13 * size, widthOf, most);
    const own = { lines, wide: Math.max(...lines.map(widthOf)) };
    this.#wrapped.lines.set(row, own);
    return own;
  }
}

/**
 * @param {Projected} points
 * @param {Look} look
 * @param {Pictures} pictures
 * @param {number} size
 * @param {FloorPlan} floor
 * @returns {SpotFinder}
 */
const pictureSpots =
  ({ x, y }, { coloring }, pictures, size, floor) =>
  (row) => {
    if (!floor.isOpenAt(x[row], y[row])) return [];
    const color = coloring.colors[coloring.of?.[row] ?? 0];
    const glyph = { pictures, row, x: x[row], y: y[row], size, color };
    return [{ box: [x[row], y[row], size, size], glyphs: [glyph] }];
  };
