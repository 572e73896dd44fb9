/**
 * The driver of a recorded run. It shows what the recording has with no Python, and hands the rest
 * over to a live run. Where there can be none, it refuses.
 */
import { frameAfter } from "../../model/history.js";
import { differLive, isEdited, recipeOf } from "../../model/recipe.js";
import { restart } from "../intents.js";
import { advance, liveRun } from "../live/live-run.js";
import { request } from "../state.js";
import { authorsRecording, isPlaybackOnly, rewound } from "./recording.js";
import { builtInPath } from "./recording-files.js";
import { sweepResults } from "./sweep.js";

/** @import { Driver } from "../driver.js" */
/** @import { World } from "../next-action.js" */
/** @import { State } from "../state.js" */

/** @type {(state: State, python: World["python"]) => boolean} */
const canHandOver = (state, python) => python === "live" && !isPlaybackOnly(state);

/** Whether the `recording` setting names a file that is yet to be fetched. @param {State} state */
function lacksAuthorsFile({ desired, recording }) {
  const address = desired.settings.recording;
  return !!address && recording?.frames[0].settings.recording !== address;
}

/** Whether the site has a recording of the run that is being opened. @param {State} state */
const hasBuiltIn = ({ desired }) =>
  !!desired.opening && !isEdited(desired) && !!builtInPath(desired.settings, desired.opening);

/**
 * Whether an author's recording begins as the desired run does, or is all that there is.
 * @param {State} state
 */
function canRewind(state) {
  const first = authorsRecording(state)?.frames[0];
  return !!first && (isPlaybackOnly(state) || !differLive(first, state.desired));
}

/** @param {State} state */
const opensWithoutPython = (state) =>
  !!state.desired.opening && (lacksAuthorsFile(state) || canRewind(state) || hasBuiltIn(state));

/** Whether this driver is in charge. @param {State} state */
export const isPlayingBack = (state) =>
  isPlaybackOnly(state) ||
  (state.desired.opening ? opensWithoutPython(state) : !!state.frame?.recorded);

/** @type {Driver} */
export const playback = {
  open(state, opening, world) {
    const asked = { opening, recipe: recipeOf(state.desired) };
    if (lacksAuthorsFile(state)) return { type: "openRecording", ...asked };
    if (canHandOver(state, world.python)) return liveRun.open(state, opening, world);
    if (canRewind(state)) return { type: "rewind" };
    return hasBuiltIn(state) ? { type: "openRecording", ...asked } : { type: "refuse" };
  },

  step(state, from, steps, world) {
    const next = state.history && frameAfter(state.history, from);
    if (next && !(next.recorded && canHandOver(state, world.python)))
      return { type: "replay", steps };
    return playback.compute(state, world, from, advance(state, from, steps));
  },

  compute: (state, world, recipe, action) =>
    isPlaybackOnly(state) ? { type: "refuse" } : liveRun.compute(state, world, recipe, action),
  canCompute: (state) => !isPlaybackOnly(state),
  opensWithoutPython,

  /** Where a result is on screen, Run shows how it came about. */
  run(state) {
    const { frame, history, desired } = state;
    if (!frame?.recorded || desired.opening) return liveRun.run(state);
    const authors = frame.step >= desired.stopAt && authorsRecording(state);
    const isItsEnd = authors && frame.recorded.as !== "sweep" && authors.frames.length > 1;
    if (isItsEnd || (authors && isPlaybackOnly(state)))
      return request(rewound(state), { playing: true });
    const isResultOnly = !frame.origin && history?.frames.length === 1;
    const isFigureOver = desired.settings.look === "figure" && frame.step >= desired.stopAt;
    return liveRun.run(isResultOnly || isFigureOver ? restart(state) : state);
  },

  /** The site's recordings have only key frames, so Python makes the run again. */
  exactly(state) {
    const { desired, frame, history } = state;
    if (desired.settings.recording || authorsRecording(state) || desired.opening?.takesResult)
      return state;
    const hasKeyFrames = history?.frames.some(({ recorded }) => recorded?.as === "key frames");
    if (!desired.opening && (frame?.origin || !hasKeyFrames)) return state;
    const opening = desired.opening ?? { step: frame?.step };
    const again = restart(state, { ...opening, needsPython: true, quietly: false });
    return request(again, { pendingSteps: desired.pendingSteps });
  },

  sliderStops: (state, python) =>
    canHandOver(state, python) ? [] : sweepResults(state).map(({ value }) => value),
};
