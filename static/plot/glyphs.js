/** What a map may show besides dots. `glyph-layout.js` places it, and `paint-glyphs.js` paints it. */

import { inOwnDirection } from "../locales/say.js";
import { spreadSample } from "../math/sample.js";

/** @import { Pictures } from "#protocol" */
/**
 * @typedef {object} Named classes or regions
 * @property {string[]} names
 * @property {ArrayLike<number>} of each point's place among them
 * @property {ArrayLike<number>} [typical] a row for each, whose picture stands for a blank name
 *
 * @typedef {object} Glyphs what may be drawn
 * @property {Pictures} [pictures]
 * @property {string[]} [texts]
 * @property {Named} [names]
 * @property {boolean} [isShaded]
 * @property {boolean} [sparesPoints] whether a name is left out sooner than hide a point
 * @property {number} size of text, in pixels
 * @property {number} zoom
 *
 * @typedef {{ x: number, y: number, size: number, color: string }
 *   & ({ text: string, bold?: boolean, leader?: number[][], badgeRadius?: number }
 *     | { pictures: Pictures, row: number, border?: number })} Placed
 * @typedef {{ shading?: ImageData, points: Placed[], names: Placed[] }} Layout in painting order
 */

const LONGEST_WORD = 24;

/** @param {string} text */
export const shortened = (text, most = LONGEST_WORD) =>
  inOwnDirection(text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** @param {string} text */
export const isWord = (text) => text.length <= LONGEST_WORD;

/** Whether nearly all are short enough to stand for their points. @param {string[]} texts */
export function areWords(texts) {
  const rows = spreadSample(texts.length, 30);
  return rows.filter((row) => isWord(texts[row])).length >= 0.8 * rows.length;
}

/** Dots give way to pictures and words. @param {Glyphs} glyphs */
export const dotScale = ({ pictures, texts }) =>
  pictures || (texts && areWords(texts)) ? 0.45 : texts ? 0.8 : 1;
