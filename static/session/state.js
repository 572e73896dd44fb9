/** The one truth: the desired state, and the actual one. `intents.js` and `outcomes.js` make the next. */
import { costOf, MODEST } from "../model/cost.js";
import { differLive, NO_EDITS } from "../model/recipe.js";
import { lastStep } from "../model/settings.js";

/** @import { Cost } from "../model/cost.js" */
/** @import { History } from "../model/history.js" */
/** @import { Frame, OwnData, Recipe, Recording, Source } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */
/**
 * @typedef {object} Opening a new run that has been asked for. The map in hand stays until it is ready.
 * @property {number} [step] goes on to this
 * @property {boolean} [quietly] shows a recording or a poster, rather than start Python
 * @property {boolean} [takesResult] a recording of only the last frame will do, or the maps of a recorded sweep
 * @property {boolean} [needsPython] none of the site's recordings will do
 * @property {boolean} [isHeld] until the browser has given back the user's table
 * @property {boolean} [isNewTable]
 * @property {Pick<Desired, "settings" | "overrides">} [before] what to go back to if it fails
 *
 * @typedef {{ name: import("#settings").SettingName, value: unknown, before: unknown, until: "data" | "compare" }} Override
 *   a setting that the page has changed for the user, and puts back with the next data or comparison
 *
 * @typedef {object} Requests
 * @property {number} choices counts the user's choices of data
 * @property {Source | null} files to be read, and then used
 * @property {Opening | null} opening
 * @property {Frame["maps"] | null} moved points that are held by hand
 * @property {boolean} playing
 * @property {number} stopAt
 * @property {number} pendingSteps steps that were asked for outright, and aren't paced
 * @property {Override[]} overrides
 * @property {Cost | null} allowance what may be spent without asking; null allows anything
 * @typedef {Recipe & Requests} Desired
 *
 * @typedef {{ text: string, isError?: boolean, reviewable?: Settings }} Notice
 * @typedef {object} State
 * @property {Desired} desired
 * @property {History | null} history
 * @property {Frame | null} frame the one on screen
 * @property {OwnData | null} table the user's last, which outlives a look at other data
 * @property {Recording | null} recording the last that was opened. Only `playback/` reads it
 * @property {Notice | null} notice
 * @property {{ message: string, edit?: string, line?: number } | null} editError
 */

/**
 * @param {Settings} settings
 * @returns {State}
 */
export const initialState = (settings) => ({
  desired: {
    settings,
    own: null,
    given: null,
    edits: NO_EDITS,
    choices: 0,
    files: null,
    opening: null,
    moved: null,
    playing: false,
    stopAt: lastStep(settings),
    pendingSteps: 0,
    overrides: [],
    allowance: MODEST,
  },
  history: null,
  frame: null,
  table: null,
  recording: null,
  notice: null,
  editError: null,
});

/**
 * @param {State} state
 * @param {Partial<Desired>} requests
 * @returns {State}
 */
export const request = (state, requests) => ({
  ...state,
  desired: { ...state.desired, ...requests },
});

/**
 * The notice with one more sentence. A link's faults come to light one by one, and none may hide another.
 * @param {State} state
 * @param {string} text
 * @returns {Notice}
 */
export function noticeWith({ notice }, text) {
  if (!notice || notice.isError) return { text };
  return notice.text.includes(text) ? notice : { text: `${notice.text} ${text}` };
}

/** Whether the map on screen is yet to take up a live setting or an edit. @param {State} state */
export const awaitsChange = ({ desired, frame }) => !!frame && differLive(frame, desired);

/** Whether the frame on screen has caught up with all that was asked. @param {State} state */
export function isSettled(state) {
  const { files, opening, moved, pendingSteps } = state.desired;
  return !files && !opening && !moved && !pendingSteps && !awaitsChange(state);
}

/** The cost of what is desired, if the user must agree to it first. @param {Desired} desired */
export function costInQuestion(desired) {
  const { allowance } = desired;
  if (!allowance) return null;
  const cost = costOf(desired);
  /** @param {keyof Cost} kind */
  const isOver = (kind) => cost[kind] > Math.max(MODEST[kind], 1.25 * allowance[kind]);
  return isOver("bytes") || isOver("stepSeconds") ? cost : null;
}
