import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { colorColumn, colorNumbers, scaleColors, shapePath } from "../../plot/palette.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { brief } from "../../ui/format.js";
import { columnTitle } from "./wording.js";

/** @import { ReadonlySignal } from "@preact/signals-core" */
/** @import { Coloring } from "../../plot/palette.js" */
/** @import { Lab } from "../../session/lab.js" */

/** In a denser map, shapes are only noise. */
export const MOST_SHAPED = 400;

/**
 * How the labels colour the points.
 * @param {Lab} lab
 * @returns {ReadonlySignal<Coloring>}
 */
export function labelColoring(lab) {
  const shaped = computed(
    () => lab.state.settings.value.shapes && (lab.state.data.value?.points ?? 0) <= MOST_SHAPED,
  );
  return computed(() => {
    const column = lab.state.column.value;
    const classes = lab.state.classes.value;
    const dark = lab.view.dark.value;
    if (!lab.state.showLabels.value)
      return { colors: [lab.view.theme.value.soft], of: null, shaped: false };
    return colorColumn(column, classes, dark, shaped.value);
  });
}

/**
 * How one map is coloured: by a view's numbers if there are any, or else by the labels.
 * @param {Lab} lab
 * @param {number} map
 */
export function mapColoring(lab, map) {
  const byLabel = labelColoring(lab);
  return computed(() => {
    const tint = lab.view.tint.value;
    return tint && (tint.map ?? map) === map
      ? colorNumbers(tint.values, lab.view.dark.value, tint.range)
      : byLabel.value;
  });
}

/**
 * The key to a colour scale.
 * @param {boolean} dark
 * @param {[number, number]} range
 * @param {(value: number) => string} format
 */
export const colorRamp = (dark, [low, high], format = brief) => html`<div class="row small">
  ${format(low)}<span class="ramp" style=${styleMap({ background: `linear-gradient(to right, ${scaleColors(dark)})` })}></span>${format(high)}</div>`;

/**
 * A class's mark.
 * @param {Coloring} coloring
 * @param {number} k
 */
export const classMark = ({ colors, shaped }, k) =>
  html`<svg class="mark" viewBox="-8 -8 16 16" aria-hidden="true"><path d=${shapePath(shaped ? k : 0, 5.5)} fill=${colors[k]}/></svg>`;

/**
 * For each region that has no name, its most typical picture.
 * @param {Lab} lab
 */
export function typicalPictures({ state, view }) {
  const pictures = state.pictures.value;
  const level = state.column.value?.role === "region" && state.regions.value?.[0];
  const { ink, paper } = view.theme.value;
  if (!pictures || !level) return [];
  return (level.typical ?? []).map((row, k) =>
    level.names[k]
      ? null
      : html`<span class="picture" role="img" aria-label=${state.classes.value?.names[k]}>${pictureCanvas(pictures, row, ink, paper)}</span>`,
  );
}

const MOST_IN_KEY = 12;

/**
 * A line that says what the colours mean.
 * @param {Lab} lab
 * @param {Coloring} coloring
 */
export function colorKey(lab, coloring) {
  const column = lab.state.column.value;
  const names = lab.state.classes.value?.names ?? [];
  if (!column || !coloring.of) return nothing;
  const typical = typicalPictures(lab);
  const keys =
    names.length > MOST_IN_KEY
      ? [say("legend.classes", { count: names.length })]
      : names.map(
          (name, k) =>
            html`<span>${classMark(coloring, k)}${typical[k] ?? (shortened(name, 60) || say("legend.blank"))}</span>`,
        );
  return html`<div class="row key small"><span class="soft">${shortened(columnTitle(lab.state.shown.value, column.name), 60)}</span>
    ${coloring.range ? colorRamp(lab.view.dark.value, coloring.range) : keys}</div>`;
}
