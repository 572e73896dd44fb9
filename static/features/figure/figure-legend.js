/** A figure's legend, with whole names: they wrap, and go on in a second column. */

import { say } from "../../locales/say.js";
import { shapePath } from "../../plot/palette.js";
import { wrapWithin } from "../../plot/wrap.js";
import { brief } from "../../ui/format.js";

/**
 * @typedef {{ text: string, x: number, y: number, size?: number }} Text
 * @typedef {{ path: string, color: string, x: number, y: number }} Key
 */

export const LINE = 17;
const INDENT = 18;
const MOST_LINES = 4;

/**
 * Laid out from its own top left corner.
 * @param {import("./appearance.js").Appearance["legend"]} legend
 * @param {number[]} room the figure's width, and the height that it may take
 * @param {(text: string) => number} widthOf
 * @returns {{ width: number, texts: Text[], keys: Key[] }}
 */
export function layOutLegend(legend, [figureWidth, height], widthOf) {
  if (!legend?.coloring.of) return { width: 0, texts: [], keys: [] };
  const { title, names } = legend;
  const { colors, shaped, range } = legend.coloring;
  /** @param {string} text */
  const linesOf = (text) => {
    const word = Math.min(figureWidth / 2.5, Math.max(...text.split(" ").map(widthOf)));
    return wrapWithin(text, Math.max(90, figureWidth / 4.5, word), widthOf, MOST_LINES);
  };
  /** @type {Text[]} */
  const texts = linesOf(title).map((text, k) => ({ text, x: 0, y: (k + 0.5) * LINE }));
  /** @type {Key[]} */
  const keys = [];
  const top = (texts.length + 0.7) * LINE;
  const width = () => Math.max(...texts.map(({ text, x }) => x + widthOf(text))) + 12;
  if (range) {
    const scale = colors.slice(0, -1);
    const tall = Math.min(190, height - top - LINE);
    scale.forEach((color, k) => {
      const band = tall / scale.length;
      keys.push({ path: `M0,0h12v${-band - 0.5}h-12z`, color, x: 0, y: top + tall - k * band });
    });
    for (const [end, value] of range.entries())
      texts.push({ text: brief(value), x: INDENT, y: top + 5 + (tall - 10) * (1 - end) });
    return { width: width(), texts, keys };
  }
  let x = 0;
  let y = top;
  for (const [k, name] of names.entries()) {
    const lines = linesOf(name || say("legend.blank"));
    const isFull = y + (lines.length + (k < names.length - 1 ? 0.5 : -0.5)) * LINE > height;
    if (isFull && width() > figureWidth / 4) {
      texts.push({ text: say("legend.more", { count: names.length - k }), x: x + INDENT, y });
      break;
    }
    if (isFull) [x, y] = [width(), top];
    keys.push({ path: shapePath(shaped ? k : 0, 4.5), color: colors[k], x: x + 6, y });
    texts.push(...lines.map((text, i) => ({ text, x: x + INDENT, y: y + i * LINE })));
    y += lines.length * LINE;
  }
  return { width: width(), texts, keys };
}
