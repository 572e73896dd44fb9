/** A film is published, so it shows no more of the user's table than a recording would hold. */
import { say } from "../../locales/say.js";
import { isMadeUp } from "../../model/settings.js";
import { appearanceOf } from "../figure/appearance.js";
import {
  columnsOnOffer,
  firstPublicStep,
  frameForReaders,
  regionsForReaders,
  shownColumns,
} from "../shared/for-readers.js";

/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Appearance } from "../figure/appearance.js" */
/**
 * @typedef {object} Consent
 * @property {string[]} columns that may be shown
 * @property {boolean} showsFeatures through the first steps, plain PCA, and the data beside the map
 */

/** @param {Lab} lab */
function offeredColumns({ state }) {
  const frame = state.frame.peek();
  const settings = state.shown.peek();
  return frame?.own ? columnsOnOffer({ ...frame, settings }, state.groups.peek()) : [];
}

/**
 * The user's columns that a film would show, or would give away.
 * @param {Lab} lab
 */
export function columnsInFilm(lab) {
  const { column, data, showLabels } = lab.state;
  return offeredColumns(lab)
    .filter(
      ({ name, role }) =>
        name === data.peek()?.exposed ||
        (showLabels.peek() && (name === column.peek()?.name || role === "text")),
    )
    .map(({ name }) => name);
}

/**
 * @param {Lab} lab
 * @returns {Consent}
 */
export const usualConsent = (lab) => ({
  columns: shownColumns(offeredColumns(lab), lab.state.shown.peek()),
  showsFeatures: false,
});

/**
 * The first step that may be shown of a run like a frame's.
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {Consent} consent
 */
export function firstStepShown(lab, { own, settings }, { showsFeatures }) {
  if (showsFeatures || !own?.features.length) return 0;
  // The run's length may have changed since the frame was made.
  return firstPublicStep({ ...settings, steps: lab.state.shown.peek().steps });
}

/**
 * One frame, whatever its step. It throws if the map gives away a column that may not be shown.
 * @param {Lab} lab
 * @param {Consent} consent
 * @returns {(frame: Frame) => Frame}
 */
export function frameInPublic(lab, { columns, showsFeatures }) {
  const offered = offeredColumns(lab);
  const choices = { columns, isLive: showsFeatures };
  return (frame) => {
    const shown = frameForReaders(frame, offered, choices);
    return { ...shown, data: { ...shown.data, layers: frame.data.layers } };
  };
}

/**
 * @param {Lab} lab
 * @param {readonly Frame[]} frames
 * @param {Consent} consent
 */
export function framesInPublic(lab, frames, consent) {
  const first = firstStepShown(lab, frames[0], consent);
  const late = frames.filter(({ step }) => step >= first);
  if (late.length < 2)
    throw new Error(first ? say("film.too_early", { step: first }) : say("film.too_short"));
  return late.map(frameInPublic(lab, consent));
}

/**
 * A view's own colours are left out, as they are true of one frame only.
 * @param {Lab} lab
 * @param {import("../figure/figure.js").Style} style
 * @param {Consent} consent
 * @returns {Appearance}
 */
export function appearanceInPublic(lab, style, { columns }) {
  const { colorings, glyphs, legend } = appearanceOf(lab, style, null);
  const offered = offeredColumns(lab);
  const hidden = offered.filter(({ name }) => !columns.includes(name));
  const texts = hidden.some(({ role }) => role === "text") ? undefined : glyphs.texts;
  const column = lab.state.column.peek();
  if (hidden.some(({ name }) => name === column?.name)) {
    const plain = { colors: [lab.view.theme.peek().edge], of: null, shaped: false };
    return {
      colorings: colorings.map(() => plain),
      glyphs: { ...glyphs, texts, names: undefined, isShaded: false },
      legend: null,
    };
  }
  const regions = column?.role === "region" ? lab.state.regions.peek() : undefined;
  const levels = regionsForReaders(offered, { columns, regions, isLive: false });
  const isNameless = levels?.every(({ names }) => !names.some(Boolean));
  const needsNoKey = isMadeUp(lab.state.shown.peek()) && column?.role !== "region";
  return {
    colorings,
    glyphs: { ...glyphs, texts, ...(isNameless && { names: undefined }) },
    // A film is small, so its legend gives way to names on the map.
    legend: glyphs.names || isNameless || needsNoKey ? null : legend,
  };
}
