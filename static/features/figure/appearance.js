/** How a figure's points are coloured and named. */
import { gray } from "d3-color";
import { schemeTableau10 } from "d3-scale-chromatic";
import { colorColumn, colorNumbers } from "../../plot/palette.js";
import { glyphsFor } from "../map/glyphs.js";
import { labelColoring, mapColoring } from "../shared/coloring.js";
import { columnTitle } from "../shared/wording.js";

/** @import { Glyphs } from "../../plot/glyphs.js" */
/** @import { Coloring } from "../../plot/palette.js" */
/** @import { Lab } from "../../session/lab.js" */
/**
 * @typedef {Lab["view"]["tint"]["value"]} Tint
 * @typedef {object} Appearance
 * @property {Coloring[]} colorings one for each map
 * @property {Glyphs} glyphs
 * @property {{ title: string, names: string[], coloring: Coloring } | null} legend
 */

export const PALETTES = ["screen", "safe", "tableau", "grey"];
const GREYS = ["#111111", "#999999", "#555555", "#c0c0c0"];

/**
 * All but the screen's own are for white paper.
 * @param {Lab} lab
 * @param {number} map
 * @param {string} palette
 * @param {Tint} tint
 * @returns {Coloring}
 */
function coloringFor(lab, map, palette, tint) {
  const shown = (tint ? mapColoring(lab, map) : labelColoring(lab)).peek();
  if (palette === "screen") return shown;
  if (!shown.of) return { ...shown, colors: [GREYS[2]] };
  const safe =
    tint && (tint.map ?? map) === map
      ? colorNumbers(tint.values, false, tint.range)
      : colorColumn(lab.state.column.peek(), lab.state.classes.peek(), false, shown.shaped);
  if (palette === "safe" || (safe.range && palette === "tableau")) return safe;
  const last = safe.colors.length - 2;
  /**
   * @param {string} color
   * @param {number} k
   */
  const grey = (color, k) =>
    !safe.range
      ? GREYS[k % GREYS.length]
      : k > last
        ? color
        : gray(85 - (80 * k) / last).formatHex();
  if (palette === "grey") return { ...safe, colors: safe.colors.map(grey), shaped: !safe.range };
  return { ...safe, colors: safe.colors.map((color, k) => schemeTableau10[k] ?? color) };
}

/**
 * @param {Lab} lab
 * @param {{ palette: string, hasTags: boolean }} style
 * @param {Tint} tint
 * @returns {Appearance}
 */
export function appearanceOf(lab, { palette, hasTags }, tint = lab.view.tint.peek()) {
  const { state } = lab;
  const colorings = Array.from({ length: state.mapCount.peek() }, (_, map) =>
    coloringFor(lab, map, palette, tint),
  );
  return {
    colorings,
    glyphs: { ...glyphsFor(lab), ...(!hasTags && { names: undefined, isShaded: false }) },
    legend: {
      title: columnTitle(state.shown.peek(), (tint ?? state.column.peek())?.name ?? ""),
      names: state.classes.peek()?.names ?? [],
      coloring: colorings[state.activeMap.peek()],
    },
  };
}
