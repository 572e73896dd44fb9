/** What a recording can do while there is no Python. */
import { least } from "d3-array";
import { WORKER } from "#assets";
import { headOf, historyOf } from "../model/history.js";
import { reachOf } from "../model/methods.js";
import { areSameEdits, differLive, haveSameStart, recipeOf } from "../model/recipe.js";
import { changedNames, differ, LIVE_NAMES, pick, RUN_NAMES } from "../model/settings.js";
import { wanting } from "./state.js";

/** @import { Frame, Recipe, Reel } from "../model/recipe.js" */
/** @import { State } from "./state.js" */

/** A recording's author chose these, unless the page that shows it chooses again. */
const OF_THE_LOOK = ["speed", "color", "labels", "shapes"];

/** Whether Python is out of the question: a self-contained page has none, or the features were left out. @param {State} state */
export const isSealed = ({ wanted }) =>
  !WORKER || (wanted.own?.features.length === 0 && !wanted.own.isGiven);

/** The recording of the run that is wanted, whatever its live settings are now. @param {State} state */
export const reelOf = ({ reel, wanted }) =>
  reel && haveSameStart(headOf(reel), wanted) && areSameEdits(headOf(reel).edits, wanted.edits)
    ? reel
    : null;

/** The recording of an author's own run, which has more to show than Python would make. @param {State} state */
export function authorsReel(state) {
  const reel = reelOf(state);
  return reel?.isBuilt ? null : reel;
}

/** Whether an author's recording begins as the wanted run does, or is all that there is. @param {State} state */
export function canRewind(state) {
  const reel = authorsReel(state);
  return !!reel && (isSealed(state) || !differLive(reel.frames[0], state.wanted));
}

/** Shows a frame of the recording or of its ladder, and wants the settings that it has. @param {State} state @param {Reel} reel @param {Frame} frame @returns {State} */
export function showFrom(state, reel, frame) {
  const settings = { ...state.wanted.settings, ...pick(frame.settings, LIVE_NAMES) };
  const wishes = { settings, opening: null, moved: null, stopAt: headOf(reel).step };
  const history = historyOf(frame.isRung ? [frame] : reel.frames);
  return { ...wanting(state, wishes), reel, frame, history };
}

/** The same recording, as of a recipe that gives the same run. @param {Reel} reel @param {(frame: Frame) => Partial<Recipe>} recipeFor @returns {Reel} */
export function restated(reel, recipeFor) {
  /** @param {Frame} frame */
  const restate = (frame) => ({ ...frame, ...recipeFor(frame) });
  return { ...reel, frames: reel.frames.map(restate), ladder: reel.ladder.map(restate) };
}

/** Opens an author's recording on its result. @param {State} state @param {Reel} read @param {string} recording its address */
export function showResult(state, read, recording) {
  const before = state.wanted.settings;
  const reel = restated(read, ({ settings }) => ({ settings: { ...settings, recording } }));
  const last = headOf(reel);
  const chosen = recording ? changedNames(before, OF_THE_LOOK) : [];
  const brought = [...RUN_NAMES, "steps", ...OF_THE_LOOK.filter((name) => !chosen.includes(name))];
  const settings = { ...before, ...pick(last.settings, brought), step: 0 };
  const next = wanting(
    { ...state, notice: null },
    { ...recipeOf(last), settings, loans: [], owed: 0 },
  );
  return showFrom(next, reel, state.wanted.playing ? reel.frames[0] : last);
}

/** The finished maps that the slider can go through, by its rising `value`. @param {State} state */
export function rungsOf(state) {
  const reel = state.frame?.recorded && !state.wanted.opening ? reelOf(state) : null;
  if (!reel?.ladder.length) return [];
  const last = headOf(reel);
  const reach = reachOf(last.settings);
  const others = LIVE_NAMES.filter((name) => name !== reach);
  if (!isSealed(state) && differ(last.settings, state.wanted.settings, others)) return [];
  return [last, ...reel.ladder]
    .map((frame) => ({ frame, value: Number(frame.settings[reach]) }))
    .sort((a, b) => a.value - b.value);
}

/** @param {number[]} values @param {number} wanted */
export const nearestOf = (values, wanted) => least(values, (value) => Math.abs(value - wanted));

/** Shows the rung that is nearest to a value. @param {State} state @param {number} wanted */
export function climb(state, wanted) {
  const rung = least(rungsOf(state), ({ value }) => Math.abs(value - wanted))?.frame;
  if (!state.reel || !rung || rung === state.frame) return state;
  return showFrom(wanting(state, { playing: false, owed: 0 }), state.reel, rung);
}
