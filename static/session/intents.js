/** What the user can ask for. Each function gives the next state, and does nothing else. */
import { costOf, MODEST } from "../model/cost.js";
import { branched, frameAfter, frameAt, historyOf } from "../model/history.js";
import {
  areSameEdits,
  differLive,
  haveSameData,
  haveSameStart,
  NO_EDITS,
  recipeOf,
} from "../model/recipe.js";
import {
  BROUGHT_BY_DATA,
  DATA_NAMES,
  differ,
  LIVE_NAMES,
  lastStep,
  OWN_DATA,
  pick,
  RUN_NAMES,
} from "../model/settings.js";
import { changeAccount, lend } from "./overrides.js";
import { authorsReel, isSealed, showFrom, showResult } from "./playback.js";
import { costInQuestion, wanting } from "./state.js";

/** @import { History } from "../model/history.js" */
/** @import { Edits, Frame, OwnData, Recipe, Reel, Source } from "../model/recipe.js" */
/** @import { Loan, Opening, State } from "./state.js" */
/**
 * @typedef {object} Manner
 * @property {OwnData} [own]
 * @property {Recipe["given"]} [given]
 * @property {Opening} [opening] begins again, even if no setting calls for it
 * @property {boolean} [quietly]
 * @property {{ values: Record<string, unknown>, until: Loan["until"] }} [loan]
 */

/** A map goes on for this many steps after a change, so that it can answer. */
const SETTLE_STEPS = 300;
/** These belong to the page that shows a scene, not to the scene. */
const OF_THE_PAGE = ["theme", "controls", "autoplay", "loop", "scenes", "lang", "caption", "bare"];

/** A choice of data overtakes any that is still on its way. @param {State} state */
const newChoice = ({ wanted }) => ({ choices: wanted.choices + 1, files: null });

/** @param {State} state */
export const claimData = (state) => wanting(state, newChoice(state));

/** @param {State} state @param {Opening} [opening] @param {State["wanted"]} [from] the wishes that it replaces */
export function restart(state, opening = {}, from = state.wanted) {
  const before = from.opening?.before ?? { settings: from.settings, loans: from.loans };
  const isNewTable = from.opening?.isNewTable && from.own === state.wanted.own;
  return wanting(state, { opening: { isNewTable, ...opening, before }, moved: null, owed: 0 });
}

/** Takes the changes that are valid. @param {State} state @param {Record<string, unknown>} changes @param {Manner} [manner] @returns {State} */
export function change(state, changes, { own, given, opening, quietly, loan } = {}) {
  const { wanted: before, frame } = state;
  const account = changeAccount(before, changes, !!own);
  const { settings, loans } = loan ? lend(account, loan.values, loan.until) : account;
  const isSameData = !differ(before.settings, settings, DATA_NAMES);
  const isInHand = settings.data === OWN_DATA && !settings.src;
  /** @type {Recipe} */
  const recipe = {
    settings,
    own: own ?? (isSameData ? before.own : null) ?? (isInHand ? state.table : null),
    given: given ?? before.given,
    edits: before.edits,
  };
  const isOtherRun = !haveSameStart(before, recipe) || differLive(before, recipe);
  // The step that a link opened at belongs to the run that it opened.
  const jumps = !!changes.step && settings.step > 0;
  if (!jumps && frame && (opening || isOtherRun)) recipe.settings = { ...settings, step: 0 };

  const next = wanting(isOtherRun || opening ? { ...state, notice: null } : state, {
    ...recipe,
    loans,
    ...((own || "data" in changes || !isSameData) && newChoice(state)),
    stopAt: lastStep(settings) === lastStep(before.settings) ? before.stopAt : lastStep(settings),
    allowance: isOtherRun && !costInQuestion(before) ? costOf(before) : before.allowance,
  });
  if (opening || jumps || !haveSameStart(before, recipe) || (isOtherRun && !frame))
    return restart(next, { quietly, ...opening, step: recipe.settings.step }, before);
  return isOtherRun ? morph(next) : next;
}

/** @param {State} state */
const morph = (state) =>
  state.frame?.step && !state.wanted.owed && !state.wanted.opening ? settle(state) : state;

/** @param {State} state @param {OwnData} own @param {Record<string, unknown>} [changes] @param {Record<string, unknown>} [presets] for this table alone */
export function useTable(state, own, changes = {}, presets = {}) {
  const { metric, init, color } = state.wanted.settings;
  const names = [...own.columns.map(({ name }) => name), ...(own.featureNames ?? [])];
  const isReread = own.source?.files === state.wanted.own?.source?.files && !!own.source;
  const unbound = {
    supervise: "",
    color: isReread && names.some((name) => color.startsWith(name)) ? color : "",
    ...(metric === "precomputed" && { metric: null }),
    ...(own.distances && { metric: "precomputed" }),
    ...(init === "given" && { init: null }),
  };
  const all = { data: OWN_DATA, src: "", metadata: "", ...unbound, ...changes };
  return allow(
    change(pause(state), all, {
      own,
      opening: { isNewTable: !own.whole },
      loan: { values: presets, until: "data" },
    }),
  );
}

/** @param {State} state @param {Source} files */
export const readFiles = (state, files) => wanting(pause(state), { ...newChoice(state), files });

/** Shows a saved frame at once, with all that made it. @param {State} state @param {Frame} frame @param {History["curve"]} curve @returns {State} */
export function showSaved(state, frame, curve) {
  const settings = { ...frame.settings, ...pick(state.wanted.settings, OF_THE_PAGE) };
  const wishes = { ...newChoice(state), opening: null, moved: null, loans: [], allowance: MODEST };
  return {
    ...wanting(pause(state), {
      ...recipeOf(frame),
      ...wishes,
      settings,
      stopAt: lastStep(settings),
    }),
    history: historyOf([frame], curve),
    frame,
    notice: null,
  };
}

/** Shows a recording from the user's own file. @param {State} state @param {Reel} reel */
export const showRecording = (state, reel) => showResult(claimData(pause(state)), reel, "");

/** @param {State} state @param {Edits} edits */
export function edit(state, edits) {
  const { wanted } = state;
  const cleared = { ...state, editError: null };
  if (areSameEdits(edits, wanted.edits)) return cleared;
  const allowance = costInQuestion(wanted) ? wanted.allowance : costOf(wanted);
  const next = settle(wanting(cleared, { edits, allowance }));
  return wanted.opening || !state.frame ? restart(next, wanted.opening ?? {}) : next;
}

/** Makes the first map, even if that takes Python, at the step that its link names. @param {State} state */
function demand(state) {
  const { opening, settings } = state.wanted;
  if (state.frame || (opening && !opening.quietly)) return state;
  return restart(state, { step: settings.step, isHeld: opening?.isHeld });
}

/** @param {State} state */
export function run(state) {
  const { frame, history, wanted } = state;
  const isOver = frame && frame.step >= wanted.stopAt;
  // Where only a result is on screen, Run shows how it came about.
  const reel = frame?.recorded && isOver && !wanted.opening && authorsReel(state);
  if (reel && (isSealed(state) || (!frame.isRung && reel.frames.length > 1)))
    return wanting(showFrom(state, reel, reel.frames[0]), { playing: true });
  const isResultOnly =
    frame?.recorded && !frame.origin && history?.frames.length === 1 && !wanted.opening;
  const stopAt = isOver ? frame.step + wanted.settings.steps : wanted.stopAt;
  return wanting(isResultOnly ? restart(state) : demand(state), { playing: true, stopAt });
}

/** @param {State} state */
export const pause = (state) => wanting(state, { playing: false, owed: 0 });

/** @param {State} state @param {number} steps */
export const step = (state, steps) =>
  wanting(demand(state), { playing: false, owed: state.wanted.owed + steps });

/** Opens the run again, if it would otherwise go on through key frames. @param {State} state */
export function exactly(state) {
  const { wanted, frame, history } = state;
  const { opening, owed } = wanted;
  const isRough = !frame?.origin && history?.frames.some((each) => each.isRough);
  if (wanted.settings.recording || authorsReel(state) || (opening ? opening.isExact : !isRough))
    return state;
  const again = {
    ...(opening ?? { step: frame?.step }),
    isExact: true,
    hasLooked: false,
    quietly: false,
  };
  return wanting(restart(state, again), { owed });
}

/** Plays for long enough that the map can answer a change. @param {State} state */
export function settle(state) {
  const stopAt = Math.max(state.wanted.stopAt, (state.frame?.step ?? 0) + SETTLE_STEPS);
  return wanting(state, { playing: true, stopAt });
}

/** Shows another frame of the history, and wants the settings and the code that it had. @param {State} state @param {Frame} frame @returns {State} */
export function turnTo(state, frame) {
  const { wanted } = state;
  if (!differLive(wanted, frame)) return { ...state, frame };
  const settings = { ...wanted.settings, ...pick(frame.settings, LIVE_NAMES) };
  return { ...wanting(state, { settings, edits: frame.edits }), frame };
}

/** @param {State} state @param {number} step */
export function seek(state, step) {
  const { history, frame, wanted } = state;
  if (!history || !frame || wanted.opening) return state;
  // Frames may have been thinned, and a key that asks for one step on must still get somewhere.
  const next = step > frame.step ? frameAfter(history, frame) : null;
  const reached = frameAt(history, Math.max(step, next?.step ?? 0));
  return turnTo(wanting(pause(state), { moved: null }), reached);
}

/** Holds points where the user has dragged them. @param {State} state @param {Frame} from @param {Frame["maps"]} maps @param {boolean} atOnce shows them before Python has measured them @returns {State} */
export function move(state, from, maps, atOnce) {
  const { history, frame, wanted } = state;
  if (!history || !frame || wanted.opening || !haveSameStart(from, frame)) return state;
  const next = wanting(pause(state), { moved: maps });
  if (!atOnce) return next;
  /** @type {Frame} */
  const held = { ...frame, maps, origin: "drag", views: undefined, isRung: false };
  return { ...next, frame: held, history: branched(history, held, { kind: "drag" }) };
}

/** Agrees to the cost of what is wanted. @param {State} state */
export const allow = (state) => wanting(state, { allowance: null });

/** Gives up all that is not yet so, and wants the map in hand again. @param {State} state */
export function giveUp(state) {
  const { frame, wanted } = state;
  const next = wanting(pause(state), { files: null, opening: null, moved: null });
  if (!frame) return wanting(next, { edits: NO_EDITS });
  const { settings: before, loans } = wanted.opening?.before ?? wanted;
  const settings = {
    ...wanted.settings,
    ...pick(before, BROUGHT_BY_DATA),
    ...pick(frame.settings, RUN_NAMES),
    step: 0,
  };
  const stopAt = haveSameData(frame, wanted) ? wanted.stopAt : lastStep(settings);
  return wanting(next, { ...recipeOf(frame), settings, loans, stopAt });
}
