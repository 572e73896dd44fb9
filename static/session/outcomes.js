/** What finished work makes of the state. Work that a later request has overtaken changes nothing. */

import { say } from "../locales/say.js";
import { appended, branched, frameAfter, frameAt, headOf, historyOf } from "../model/history.js";
import { reachOf } from "../model/methods.js";
import { areSameEdits, isEdited } from "../model/recipe.js";
import { differ, isStill, LIVE_NAMES, lastStep, pick } from "../model/settings.js";
import { giveUp, settle, turnTo } from "./intents.js";
import { withOverrides } from "./overrides.js";
import { noticeWith, request } from "./state.js";

/** @import { Change } from "../model/history.js" */
/** @import { Data, Frame, Recipe } from "../model/recipe.js" */
/** @import { State } from "./state.js" */

/**
 * Takes up a perplexity or the like that the engine has capped, and says so.
 * @param {State} state
 * @param {Recipe} asked
 * @param {Frame} frame
 * @returns {State}
 */
function acceptCap(state, asked, { settings, data: { points } }) {
  const { desired } = state;
  const name = reachOf(settings);
  const most = settings[name];
  if (most >= asked.settings[name] || differ(desired.settings, asked.settings, [name]))
    return state;
  const text = say("notice.capped", { setting: say(`setting.${name}`), most, points });
  return {
    ...request(state, withOverrides(desired, { [name]: most }, "data")),
    notice: noticeWith(state, text),
  };
}

/**
 * @param {State} state
 * @param {Recipe} asked
 * @param {Frame[]} frames
 */
export function opened(state, asked, frames) {
  const { opening, pendingSteps, settings } = state.desired;
  const [frame] = frames;
  const next = request(state, {
    opening: null,
    pendingSteps: isStill(settings)
      ? 0
      : pendingSteps + Math.max(0, (opening?.step ?? 0) - frame.step),
    stopAt: lastStep(settings),
  });
  const table = opening?.isNewTable ? frame.own : state.table;
  return acceptCap({ ...next, frame, history: historyOf(frames), table }, asked, frame);
}

/**
 * The run needs Python, and nobody has asked for it yet.
 * @param {State} state
 * @returns {State}
 */
export const parked = (state) => ({
  ...request(state, { opening: null }),
  frame: null,
  history: null,
});

/**
 * @param {Frame} before
 * @param {Frame} after
 * @returns {Change | undefined}
 */
function changeBetween(before, after) {
  const names = LIVE_NAMES.filter((name) => differ(before.settings, after.settings, [name]));
  if (!areSameEdits(before.edits, after.edits))
    return { kind: isEdited(after) ? "edit" : "restore" };
  return names.length ? { kind: "settings", values: pick(after.settings, names) } : undefined;
}

/**
 * @param {State} state
 * @param {Recipe} asked
 * @param {Frame} frame
 */
export function changed(state, asked, frame) {
  const { history, frame: before, desired } = state;
  if (!history || !before) return state;
  const mark = frame.step ? changeBetween(before, frame) : undefined;
  const next = { ...state, frame, history: branched(history, frame, mark) };
  return acceptCap(desired.playing && frame.step ? settle(next) : next, asked, frame);
}

/**
 * @param {State} state
 * @param {Frame["maps"]} asked
 * @param {Frame} frame
 * @returns {State}
 */
export function placed(state, asked, frame) {
  const { history, desired } = state;
  const next = request(state, { moved: desired.moved === asked ? null : desired.moved });
  return { ...next, frame, history: history && branched(history, frame, { kind: "drag" }) };
}

/**
 * Goes on through frames that the history holds.
 * @param {State} state
 * @param {number} steps
 * @param {typeof turnTo} show
 */
export function replayed(state, steps, show = turnTo) {
  const { history, frame, desired } = state;
  const next = history && frame && frameAfter(history, frame);
  if (!next) return state;
  const reached = frameAt(history, Math.max(frame.step + steps, next.step));
  const pendingSteps = Math.max(0, desired.pendingSteps - (reached.step - frame.step));
  return show(request(state, { pendingSteps }), reached);
}

/**
 * New frames are kept even if they are no longer desired, as Python can't step back.
 * @param {State} state
 * @param {Frame} from
 * @param {Frame[]} frames
 */
export function advanced(state, from, frames) {
  const { history, frame, desired } = state;
  const isHead = history && headOf(history) === from;
  if (!history || (!isHead && frame !== from)) return state;
  // Where it isn't the head, the live engine is taking over from a recording.
  const next = { ...state, history: appended(isHead ? history : branched(history, from), frames) };
  const steps = desired.pendingSteps || (desired.playing ? desired.stopAt - from.step : 0);
  if (frame !== from || steps <= 0 || desired.opening || desired.moved) return next;
  return replayed(next, steps, (shown, reached) => ({ ...shown, frame: reached }));
}

/**
 * Python has loaded the data of a scene or a recording.
 * @param {State} state
 * @param {Data} data
 * @returns {State}
 */
export function described(state, data) {
  const { history, frame } = state;
  if (!history || !frame) return state;
  // The frames of another layer have their own picture of the data.
  const frames = history.frames.map((each) =>
    each.data === frame.data ? { ...each, data } : each,
  );
  const next = { ...history, frames };
  return { ...state, history: next, frame: frameAt(next, frame.step) };
}

/**
 * @param {State} state
 * @param {Error & { edit?: string, line?: number }} error
 * @param {boolean} isReviewable whether the preview of an address could help
 * @returns {State}
 */
export function failed(state, { message, edit, line }, isReviewable = false) {
  const { settings } = state.desired;
  const next = giveUp(state);
  if (edit === undefined)
    return {
      ...next,
      notice: {
        ...noticeWith(state, message),
        isError: true,
        reviewable: isReviewable ? settings : undefined,
      },
    };
  const notice = { text: say("notice.edit_failed", { message }), isError: true };
  return {
    ...next,
    editError: { message, edit, line },
    notice: settings.panel === "python" ? null : notice,
  };
}
