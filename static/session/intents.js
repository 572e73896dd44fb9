/** What the user can ask for. Each function gives the next state, and does nothing else. */
import { costOf, MODEST } from "../model/cost.js";
import { GROUP_COLUMN } from "../model/groups.js";
import { branched, frameAfter, frameAt, historyOf } from "../model/history.js";
import { hasFixedLength } from "../model/methods.js";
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
  comparedName,
  DATA_NAMES,
  differ,
  ELSEWHERE,
  firstStep,
  hasImported,
  isStill,
  LIVE_NAMES,
  lastStep,
  OWN_DATA,
  opensFinished,
  pick,
  RUN_NAMES,
} from "../model/settings.js";
import { changeSettings, suitedToTable, withOverrides } from "./overrides.js";
import { costInQuestion, request } from "./state.js";

/** @import { Changes, Settings } from "../model/settings.js" */
/** @import { History } from "../model/history.js" */
/** @import { Edits, Frame, OwnData, Recipe, Source } from "../model/recipe.js" */
/** @import { Override, Opening, State } from "./state.js" */
/**
 * @typedef {object} Manner
 * @property {OwnData} [own]
 * @property {Recipe["given"]} [given]
 * @property {Opening} [opening] begins again, even if no setting calls for it
 * @property {boolean} [quietly]
 * @property {{ values: Partial<Settings>, until: Override["until"] }} [override]
 */

/** A map goes on for this many steps after a change, so that it can answer. */
const SETTLE_STEPS = 300;
/** These belong to the page that shows a scene, not to the scene. @type {import("#settings").SettingName[]} */
const OF_THE_PAGE = [
  "theme",
  "controls",
  "autoplay",
  "loop",
  "scenes",
  "scene",
  "lang",
  "caption",
  "bare",
  "look",
];

/** A choice of data overtakes any that is still on its way. @param {State} state */
const newChoice = ({ desired }) => ({ choices: desired.choices + 1, files: null });

/** @param {State} state */
export const claimData = (state) => request(state, newChoice(state));

/**
 * @param {State} state
 * @param {Opening} [opening]
 * @param {State["desired"]} [from] the requests that it replaces
 */
export function restart(state, opening = {}, from = state.desired) {
  const before = from.opening?.before ?? { settings: from.settings, overrides: from.overrides };
  const isNewTable = from.opening?.isNewTable && from.own === state.desired.own;
  return request(state, {
    opening: { isNewTable, ...opening, before },
    moved: null,
    pendingSteps: 0,
  });
}

/**
 * Takes the changes that are valid.
 * @param {State} state
 * @param {Changes} changes
 * @param {Manner} [manner]
 * @returns {State}
 */
export function change(state, changes, { own, given, opening, quietly, override } = {}) {
  const { desired: before, frame } = state;
  const changed = changeSettings(before, changes, !!own);
  const { settings, overrides } = override
    ? withOverrides(changed, override.values, override.until)
    : changed;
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

  const next = request(isOtherRun || opening ? { ...state, notice: null } : state, {
    ...recipe,
    overrides,
    ...((own || "data" in changes || !isSameData) && newChoice(state)),
    stopAt: lastStep(settings) === lastStep(before.settings) ? before.stopAt : lastStep(settings),
    allowance: isOtherRun && !costInQuestion(before) ? costOf(before) : before.allowance,
  });
  if (opening || jumps || !haveSameStart(before, recipe) || (isOtherRun && !frame)) {
    const takesResult = quietly && opensFinished(recipe.settings);
    const step = firstStep(recipe.settings);
    return restart(next, { quietly, takesResult, step, ...opening }, before);
  }
  // Maps that have been stopped can't answer a change, so they are made again.
  if (isOtherRun && frame?.step && comparedName(settings) === "steps")
    return request(restart(next, {}, before), { playing: true });
  const liveNames = LIVE_NAMES.filter((name) => name in changes);
  const kept = withoutFutureThat(next, (later) => differ(later.settings, settings, liveNames));
  return isOtherRun ? morph(kept) : kept;
}

/**
 * After a rewind, running on replays the changes that were made later. Those must not undo what
 * the user asks for now, even if the frame on screen already has it.
 * @param {State} state
 * @param {(later: Frame) => boolean} disagrees
 * @returns {State}
 */
function withoutFutureThat(state, disagrees) {
  const { history, frame } = state;
  if (!history || !frame || differLive(frame, state.desired)) return state;
  const isUndone = history.frames.some((later) => later.step > frame.step && disagrees(later));
  return isUndone ? { ...state, history: branched(history, frame) } : state;
}

/** @param {State} state */
const morph = (state) =>
  state.frame?.step && !state.desired.pendingSteps && !state.desired.opening
    ? settle(state)
    : state;

/**
 * @param {State} state
 * @param {OwnData} own
 * @param {Changes} [changes]
 * @param {Partial<Settings>} [presets] for this table alone
 */
export function useTable(state, own, changes = {}, presets = {}) {
  const { metric, init, color } = state.desired.settings;
  const names = [GROUP_COLUMN, ...own.columns.map(({ name }) => name), ...(own.featureNames ?? [])];
  const isReread = own.source?.files === state.desired.own?.source?.files && !!own.source;
  const unbound = {
    supervise: "",
    color: isReread && names.some((name) => color.startsWith(name)) ? color : "",
    ...(metric === "precomputed" && { metric: null }),
    ...(own.distances && { metric: "precomputed" }),
    ...(init === "given" && { init: null }),
    ...(hasImported(state.desired.settings) && { algorithm: null, compare: "" }),
    positions: own.positionsName ?? "",
    ...(own.positions && { algorithm: ELSEWHERE, compare: "" }),
  };
  const dims = own.positions && { dims: own.positions.length / own.points };
  const all = { data: OWN_DATA, src: "", metadata: "", ...unbound, ...changes };
  const next = change(pause(state), all, {
    own,
    opening: { isNewTable: !own.whole },
    override: { values: { ...dims, ...presets }, until: "data" },
  });
  return allow(request(next, suitedToTable(next.desired)));
}

/**
 * @param {State} state
 * @param {Source} files
 */
export const readFiles = (state, files) => request(pause(state), { ...newChoice(state), files });

/**
 * Shows a saved frame at once, with all that made it. Frames that lead to it are played first.
 * @param {State} state
 * @param {Frame} saved
 * @param {History["curve"]} curve
 * @param {Frame[]} [before]
 * @returns {State}
 */
export function showSaved(state, saved, curve, before = []) {
  const shown = state.frame;
  // What Python has told of the data still holds.
  const isKnown =
    shown &&
    !shown.data.isPartial &&
    haveSameStart(shown, saved) &&
    shown.settings.layer === saved.settings.layer;
  const frames = [...before, saved].map((each) => (isKnown ? { ...each, data: shown.data } : each));
  const [frame] = frames;
  const settings = { ...frame.settings, ...pick(state.desired.settings, OF_THE_PAGE) };
  const requests = {
    ...newChoice(state),
    opening: null,
    moved: null,
    overrides: [],
    allowance: MODEST,
  };
  return {
    ...request(pause(state), {
      ...recipeOf(frame),
      ...requests,
      settings,
      playing: before.length > 0,
      stopAt: before.length ? saved.step : lastStep(settings),
    }),
    history: historyOf(frames, curve),
    frame,
    notice: null,
  };
}

/**
 * @param {State} state
 * @param {Edits} edits
 */
export function edit(state, edits) {
  const { desired } = state;
  const asked = withoutFutureThat(
    request({ ...state, editError: null }, { edits }),
    (later) => !areSameEdits(later.edits, edits),
  );
  if (areSameEdits(edits, desired.edits)) return asked;
  const allowance = costInQuestion(desired) ? desired.allowance : costOf(desired);
  const next = settle(request(asked, { allowance }));
  return desired.opening || !state.frame ? restart(next, desired.opening ?? {}) : next;
}

/**
 * Makes the first map, even if that takes Python, at the step that its link names.
 * @param {State} state
 */
function demand(state) {
  const { opening, settings } = state.desired;
  if (state.frame || (opening && !opening.quietly)) return state;
  return restart(state, { step: firstStep(settings), isHeld: opening?.isHeld });
}

/** @param {State} state */
export function run(state) {
  const { frame, desired } = state;
  const isOver = frame && frame.step >= desired.stopAt;
  if (isOver && !desired.opening && hasFixedLength(desired.settings))
    return request(restart(state), { playing: true });
  const stopAt = isOver ? frame.step + desired.settings.steps : desired.stopAt;
  return request(demand(state), { playing: true, stopAt });
}

/** @param {State} state */
export const pause = (state) => request(state, { playing: false, pendingSteps: 0 });

/**
 * @param {State} state
 * @param {number} steps
 */
export function step(state, steps) {
  const { frame, desired } = state;
  const { opening, settings, stopAt } = desired;
  // A map that can't move after its last step doesn't count on.
  const [from, end] =
    frame && !opening
      ? [frame.step, stopAt]
      : [opening?.step ?? firstStep(settings), lastStep(settings)];
  const left = hasFixedLength(settings) ? Math.max(0, end - from) : Number.POSITIVE_INFINITY;
  const pendingSteps = Math.min(desired.pendingSteps + steps, left);
  return request(demand(state), { playing: false, pendingSteps });
}

/** Plays for long enough that the map can answer a change. @param {State} state */
export function settle(state) {
  if (isStill(state.desired.settings)) return state;
  const stopAt = Math.max(state.desired.stopAt, (state.frame?.step ?? 0) + SETTLE_STEPS);
  return request(state, { playing: true, stopAt });
}

/**
 * Shows another frame of the history, and wants the settings and the code that it had.
 * @param {State} state
 * @param {Frame} frame
 * @returns {State}
 */
export function turnTo(state, frame) {
  const { desired } = state;
  if (!differLive(desired, frame)) return { ...state, frame };
  const settings = { ...desired.settings, ...pick(frame.settings, LIVE_NAMES) };
  return { ...request(state, { settings, edits: frame.edits }), frame };
}

/**
 * @param {State} state
 * @param {number} step
 */
export function seek(state, step) {
  const { history, frame, desired } = state;
  if (!history || !frame || desired.opening) return state;
  // Frames may have been thinned, and a key that asks for one step on must still get somewhere.
  const next = step > frame.step ? frameAfter(history, frame) : null;
  const reached = frameAt(history, Math.max(step, next?.step ?? 0));
  return turnTo(request(pause(state), { moved: null }), reached);
}

/**
 * Holds points where the user has dragged them.
 * @param {State} state
 * @param {Frame} from
 * @param {Frame["maps"]} maps
 * @param {boolean} atOnce shows them before Python has measured them
 * @returns {State}
 */
export function move(state, from, maps, atOnce) {
  const { history, frame, desired } = state;
  if (!history || !frame || desired.opening || !haveSameStart(from, frame)) return state;
  const next = request(pause(state), { moved: maps });
  if (!atOnce) return next;
  /** @type {Frame} */
  const held = { ...frame, maps, origin: "drag", recorded: undefined, answers: undefined };
  return { ...next, frame: held, history: branched(history, held, { kind: "drag" }) };
}

/** Agrees to the cost of what is desired. @param {State} state */
export const allow = (state) => request(state, { allowance: null });

/** Gives up all that is not yet so, and wants the map in hand again. @param {State} state */
export function giveUp(state) {
  const { frame, desired } = state;
  const next = request(pause(state), { files: null, opening: null, moved: null });
  if (!frame) return request(next, { edits: NO_EDITS });
  const { settings: before, overrides } = desired.opening?.before ?? desired;
  const settings = {
    ...desired.settings,
    ...pick(before, BROUGHT_BY_DATA),
    ...pick(frame.settings, RUN_NAMES),
    step: 0,
  };
  const stopAt = haveSameData(frame, desired) ? desired.stopAt : lastStep(settings);
  return request(next, { ...recipeOf(frame), settings, overrides, stopAt });
}
