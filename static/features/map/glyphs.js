import { DATA_SETS } from "#catalogue";
import { textsOf } from "../../model/labels.js";
import { hasFormed } from "../../model/recipe.js";

/** @import { Glyphs } from "../../plot/glyphs.js" */
/** @import { Lab } from "../../session/lab.js" */

const FINER_FROM_ZOOM = 2;
/** With more points, their own density shows, and shading would only cost time. */
const MOST_SHADED = 20_000;

/** In pixels. A slide's must read from the back row. @param {Lab} lab */
function textSize(lab) {
  const { state, view } = lab;
  const isOneOfSeveral = state.mapCount.value > 1 || lab.has("truth");
  if (view.presenting.value)
    return Math.max(13, Math.round(innerHeight / (isOneOfSeveral ? 48 : 38)));
  if (isOneOfSeveral || innerWidth < 500) return 11;
  const fillsWindow = lab.has("heading") && lab.mode !== "inline";
  return Math.max(13, fillsWindow ? Math.round(Math.min(innerWidth, innerHeight) / 60) : 0);
}

/**
 * What a map of the store's data shows besides dots.
 * @param {Lab} lab
 * @returns {Glyphs}
 */
export function glyphsFor(lab) {
  const { state, view } = lab;
  const data = state.data.value;
  const { zoom } = view.camera.value;
  // Laying out pictures and names would take from the engine as much time as the jump does.
  if (state.isJumpingFar.value) return { size: textSize(lab), zoom };
  const pictures = state.pictures.value;
  const plain = { size: textSize(lab), zoom, pictures };
  if (!data || !state.showLabels.value) return plain;
  const texts = textsOf(data);
  const column = state.column.value;
  const entry = DATA_SETS[state.shown.value.data];
  // The classes of made-up data have no names worth printing.
  const isMadeUp = entry && !entry.is_real && data.columns.some((own) => own === column);
  if (isMadeUp || view.tint.value) return { ...plain, texts };
  const regions = column?.role === "region" && state.regions.value;
  const classes = state.classes.value ?? undefined;
  const names = regions ? regions[zoom >= FINER_FROM_ZOOM ? 1 : 0] : classes;
  const isLandscape = !!regions || !!texts || lab.has("shading");
  const isSorted = hasFormed(state.frame.value) && !!names;
  const isShaded = isLandscape && isSorted && !pictures && data.points <= MOST_SHADED;
  return { ...plain, texts, names, isShaded };
}
