/** The one truth: what is wanted, and what is so. `intents.js` and `outcomes.js` make the next. */
import { costOf, MODEST } from "../model/cost.js";
import { differLive, NO_EDITS } from "../model/recipe.js";
import { lastStep } from "../model/settings.js";

/** @import { Cost } from "../model/cost.js" */
/** @import { History } from "../model/history.js" */
/** @import { Frame, OwnData, Recipe, Reel, Source } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */
/**
 * @typedef {object} Opening a new run that has been asked for. The map in hand stays until it is ready.
 * @property {number} [step] goes on to this
 * @property {boolean} [quietly] shows a recording or a poster, rather than start Python
 * @property {boolean} [takesResult] a recording of only the last frame will do
 * @property {boolean} [isExact] key frames won't do
 * @property {boolean} [hasLooked] for a recording
 * @property {boolean} [isHeld] until the browser has given back the user's table
 * @property {boolean} [isNewTable]
 * @property {Pick<Wanted, "settings" | "loans">} [before] what to go back to if it fails
 *
 * @typedef {{ name: string, lent: unknown, before: unknown, until: "data" | "compare" }} Loan
 *   a setting that the page has changed for the user, and puts back with the next data or comparison
 *
 * @typedef {object} Wishes
 * @property {number} choices counts the user's choices of data
 * @property {Source | null} files to be read, and then used
 * @property {Opening | null} opening
 * @property {Frame["maps"] | null} moved points that are held by hand
 * @property {boolean} playing
 * @property {number} stopAt
 * @property {number} owed steps that were asked for outright, and aren't paced
 * @property {Loan[]} loans
 * @property {Cost | null} allowance what may be spent without asking; null allows anything
 * @typedef {Recipe & Wishes} Wanted
 *
 * @typedef {{ text: string, isError?: boolean, reviewable?: Settings }} Notice
 * @typedef {object} State
 * @property {Wanted} wanted
 * @property {History | null} history
 * @property {Frame | null} frame the one on screen
 * @property {OwnData | null} table the user's last, which outlives a look at other data
 * @property {Reel | null} reel the last recording that was opened
 * @property {Notice | null} notice
 * @property {{ message: string, edit?: string, line?: number } | null} editError
 */

/** @param {Settings} settings @returns {State} */
export const initialState = (settings) => ({
  wanted: {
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
    owed: 0,
    loans: [],
    allowance: MODEST,
  },
  history: null,
  frame: null,
  table: null,
  reel: null,
  notice: null,
  editError: null,
});

/** @param {State} state @param {Partial<Wanted>} wishes @returns {State} */
export const wanting = (state, wishes) => ({ ...state, wanted: { ...state.wanted, ...wishes } });

/** Whether the map on screen is yet to take up a live setting or an edit. @param {State} state */
export const awaitsChange = ({ wanted, frame }) => !!frame && differLive(frame, wanted);

/** Whether the frame on screen has caught up with all that was asked. @param {State} state */
export function isSettled(state) {
  const { files, opening, moved, owed } = state.wanted;
  return !files && !opening && !moved && !owed && !awaitsChange(state);
}

/** The cost of what is wanted, if the user must agree to it first. @param {Wanted} wanted */
export function costInQuestion(wanted) {
  const { allowance } = wanted;
  if (!allowance) return null;
  const cost = costOf(wanted);
  /** @param {keyof Cost} kind */
  const isOver = (kind) => cost[kind] > Math.max(MODEST[kind], 1.25 * allowance[kind]);
  return isOver("bytes") || isOver("stepSeconds") ? cost : null;
}
