/** A recorded sweep: finished runs at other values of the first slider, which then needs no Python. */
import { least } from "d3-array";
import { headOf } from "../../model/history.js";
import { reachOf } from "../../model/methods.js";
import { differ, LIVE_NAMES } from "../../model/settings.js";
import { pause } from "../intents.js";
import { isPlaybackOnly, recordingOf, showFrame } from "./recording.js";

/** @import { State } from "../state.js" */

/** The finished runs that the slider can go through, by its rising `value`. @param {State} state */
export function sweepResults(state) {
  const recording = state.desired.opening ? null : recordingOf(state);
  if (!recording?.sweep.length) return [];
  const last = headOf(recording);
  const reach = reachOf(last.settings);
  const others = LIVE_NAMES.filter((name) => name !== reach);
  if (!isPlaybackOnly(state) && differ(last.settings, state.desired.settings, others)) return [];
  return [last, ...recording.sweep]
    .map((frame) => ({ frame, value: Number(frame.settings[reach]) }))
    .sort((a, b) => a.value - b.value);
}

/**
 * @param {State} state
 * @param {number} target the slider's value
 */
export function showNearestResult(state, target) {
  const nearest = least(sweepResults(state), ({ value }) => Math.abs(value - target))?.frame;
  if (!state.recording || !nearest || nearest === state.frame) return state;
  return showFrame(pause(state), state.recording, nearest);
}
