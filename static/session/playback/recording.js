/** Puts a recording into the state, and shows its frames. */
import { WORKER } from "#assets";
import { headOf, historyOf } from "../../model/history.js";
import { reachOf } from "../../model/methods.js";
import { areSameEdits, differLive, haveSameStart, recipeOf } from "../../model/recipe.js";
import {
  changedNames,
  comparedName,
  LIVE_NAMES,
  pick,
  RUN_NAMES,
  runKey,
} from "../../model/settings.js";
import { opened } from "../outcomes.js";
import { request } from "../state.js";
import { builtInPath, fetchAuthors, fetchBuiltIn, inSweep } from "./recording-files.js";

/** @import { Frame, Recipe, Recording } from "../../model/recipe.js" */
/** @import { Outcome } from "../perform.js" */
/** @import { Opening, State } from "../state.js" */

/** A recording's author chose these, unless the page that shows it chooses again. @type {import("#settings").SettingName[]} */
const LOOK_NAMES = ["speed", "color", "labels", "shapes", "beside"];

/**
 * A self-contained page has no Python, and a published result may have no features.
 * @param {State} state
 */
export const isPlaybackOnly = ({ desired }) =>
  !WORKER || (desired.own?.features.length === 0 && !desired.own.isGiven);

/** The recording of the desired run, whatever its live settings are now. @param {State} state */
export function recordingOf({ recording, desired }) {
  const last = recording && headOf(recording);
  const isOfRun = last && haveSameStart(last, desired) && areSameEdits(last.edits, desired.edits);
  return isOfRun ? recording : null;
}

/**
 * The same, if it is an author's own. That has more to show than Python would make.
 * @param {State} state
 */
export function authorsRecording(state) {
  const recording = recordingOf(state);
  return recording?.isBuiltIn ? null : recording;
}

/**
 * Shows a frame of a recording or of its sweep, and takes on the settings that it has.
 * @param {State} state
 * @param {Recording} recording
 * @param {Frame} frame
 * @returns {State}
 */
export function showFrame(state, recording, frame) {
  const settings = { ...state.desired.settings, ...pick(frame.settings, LIVE_NAMES) };
  const requests = { settings, opening: null, moved: null, stopAt: headOf(recording).step };
  const history = historyOf(frame.recorded?.as === "sweep" ? [frame] : recording.frames);
  return { ...request(state, requests), recording, frame, history };
}

/** Goes back to the start of the recording. @param {State} state */
export const rewound = (state) =>
  state.recording ? showFrame(state, state.recording, state.recording.frames[0]) : state;

/**
 * Shows the recording's start until Python has made the new run's. Under other live settings than
 * the recording's its loss is not known, and some starts would be other ones.
 * @param {State} state
 * @returns {State}
 */
export function showStart(state) {
  const first = recordingOf(state)?.frames[0];
  if (!first || first.step || !state.frame) return state;
  if (!differLive(first, state.frame))
    return { ...state, frame: first, history: historyOf([first]) };
  const { settings, used } = state.frame;
  const isSameStart =
    settings.init !== "spectral" &&
    comparedName(settings) !== "init" &&
    settings.layer === first.settings.layer;
  if (!isSameStart) return state;
  const maps = first.maps.map(({ positions }) => ({ positions, loss: null }));
  const frame = { ...first, settings, used, maps };
  return { ...state, frame, history: historyOf([frame]) };
}

/**
 * The same recording, under a recipe that gives the same run.
 * @param {Recording} recording
 * @param {(frame: Frame) => Partial<Recipe>} recipeFor
 * @returns {Recording}
 */
function withRecipe(recording, recipeFor) {
  /** @param {Frame} frame */
  const change = (frame) => ({ ...frame, ...recipeFor(frame) });
  return { ...recording, frames: recording.frames.map(change), sweep: recording.sweep.map(change) };
}

/**
 * Opens an author's recording on its result. It brings its own data and settings.
 * @param {State} state
 * @param {Recording} read
 * @param {string} address "" for a file of the user's
 */
export function showResult(state, read, address) {
  const before = state.desired.settings;
  const recording = withRecipe(read, ({ settings }) => ({
    settings: { ...settings, recording: address },
  }));
  const last = headOf(recording);
  const chosen = address ? changedNames(before, LOOK_NAMES) : [];
  /** @type {typeof RUN_NAMES} */
  const brought = [...RUN_NAMES, "steps", ...LOOK_NAMES.filter((name) => !chosen.includes(name))];
  const settings = { ...before, ...pick(last.settings, brought), step: 0 };
  const next = request(address ? state : { ...state, notice: null }, {
    ...recipeOf(last),
    settings,
    overrides: [],
    pendingSteps: 0,
  });
  return showFrame(next, recording, state.desired.playing ? recording.frames[0] : last);
}

/**
 * Finished maps of a sweep, as the comparison that would give them.
 * @param {Frame[]} results
 * @param {Recipe} asked
 * @returns {Frame}
 */
const sideBySide = (results, asked) => ({
  ...results[0],
  ...asked,
  maps: results.map(({ maps }) => maps[0]),
  used: results.map(({ used }) => used[0]),
  origin: "",
  recorded: { as: "key frames" },
});

/**
 * Opens one of the site's recordings in place of the run that was asked for.
 * @param {State} state
 * @param {Recording} read
 * @param {Recipe} asked
 */
function standIn(state, read, asked) {
  const recording = withRecipe(read, ({ settings }) => ({
    ...asked,
    settings: { ...asked.settings, ...pick(settings, [reachOf(settings)]) },
  }));
  const isSameRun = runKey(headOf(read).settings) === runKey(asked.settings);
  const values = !isSameRun && inSweep(asked.settings)?.values;
  if (!values) return opened({ ...state, recording }, asked, recording.frames);
  const finished = [headOf(recording), ...recording.sweep];
  const results = values.flatMap(
    (value) => finished.find(({ settings }) => settings[reachOf(settings)] === value) ?? [],
  );
  return asked.settings.compare
    ? opened({ ...state, recording: null }, asked, [sideBySide(results, asked)])
    : opened({ ...state, recording }, asked, results);
}

/**
 * Fetches the recording of a run that is being opened: its author's, or else the site's.
 * @param {{ opening: Opening, recipe: Recipe }} asked
 * @param {AbortSignal} [signal]
 * @returns {Promise<Outcome>}
 */
export async function openRecording({ opening, recipe }, signal) {
  const address = recipe.settings.recording;
  if (address) {
    const recording = await fetchAuthors(address, signal);
    return (state) => showResult(state, recording, address);
  }
  const recording = await fetchBuiltIn(String(builtInPath(recipe.settings, opening)), signal);
  if (recording) return (state) => standIn(state, recording, recipe);
  return (state) => request(state, { opening: { ...opening, needsPython: true } });
}
