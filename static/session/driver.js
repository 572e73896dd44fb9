/**
 * Frames come from a live run, which Python computes, or from the playback of a recording.
 * Both are drivers, and the scheduler and `Lab` ask whichever is in charge.
 */
import { liveRun } from "./live/live-run.js";
import { isPlayingBack, playback } from "./playback/playback.js";

/** @import { Frame, Recipe } from "../model/recipe.js" */
/** @import { Action, World } from "./next-action.js" */
/** @import { Opening, State } from "./state.js" */
/**
 * @typedef {object} Driver all its functions are pure, and a null action means "wait"
 * @property {(state: State, opening: Opening, world: World) => Action | null} open
 *   the next action towards a new run's first frame
 * @property {(state: State, from: Frame, steps: number, world: World) => Action | null} step
 *   the next action towards later frames
 * @property {(state: State, world: World, recipe: Recipe, action: Action) => Action | null} compute
 *   an action that only Python can do, or what must come before it
 * @property {(state: State) => boolean} canCompute
 * @property {(state: State) => boolean} opensWithoutPython
 * @property {(state: State) => State} run what the Run button does
 * @property {(state: State) => State} exactly makes sure that the next steps have the run's own bits
 * @property {(state: State, python: World["python"]) => number[]} sliderStops
 */

/** @type {(state: State) => Driver} */
export const driverFor = (state) => (isPlayingBack(state) ? playback : liveRun);
