import { DATA_SETS } from "#catalogue";

/** @import { Glyphs } from "../../plot/glyphs.js" */
/** @import { Lab } from "../../session/lab.js" */

const PICTURES_FROM_ZOOM = 2;

/**
 * What a map of the store's data shows besides dots.
 * @param {Lab} lab
 * @returns {Glyphs}
 */
export function glyphsFor(lab) {
  const data = lab.state.data.value;
  const entry = DATA_SETS[lab.state.shown.value.data];
  const size = lab.view.presenting.value
    ? 20
    : lab.state.mapCount.value > 1 || lab.figure
      ? 11
      : 13;
  if (!data || !lab.state.showLabels.value) return { size };
  // The classes of made-up data have no names worth printing.
  const isMadeUp = entry && !entry.credit && lab.state.column.value !== lab.state.groupColumn.value;
  return {
    size,
    pictures: lab.view.camera.value.zoom >= PICTURES_FROM_ZOOM ? data.pictures : undefined,
    words:
      entry?.drawn_as === "words" ? /** @type {string[]} */ (data.columns[0].values) : undefined,
    tags: isMadeUp || lab.view.tint.value ? undefined : lab.state.classes.value?.names,
  };
}
