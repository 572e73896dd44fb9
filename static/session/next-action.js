/** What to do next, as a pure function of what is wanted and what is so. */
import { frameAfter } from "../model/history.js";
import { areSameEdits, differLive, isEdited, PLAIN, recipeOf } from "../model/recipe.js";
import { canRewind, isSealed } from "./playback.js";
import { awaitsChange, costInQuestion } from "./state.js";

/** @import { Status } from "../engine/client.js" */
/** @import { Frame, Recipe, Source } from "../model/recipe.js" */
/** @import { Opening, State } from "./state.js" */
/** @import { Query } from "./queries.js" */
/**
 * @typedef {object} World what else there is to know
 * @property {Status["state"]} python
 * @property {Status["state"]} editedPython edited code has a Python to itself
 * @property {string | undefined} recording the path of one of the build's that would open the run
 * @property {boolean} isTouched whether a panel is reason enough to download Python
 * @property {number} due steps that the clock allows
 * @property {Query | undefined} query a panel's question that is ready to be asked
 * @property {Action["type"]} [last] so that each kind of work gets its turn
 *
 * @typedef {{ type: "boot", recipe: Pick<Recipe, "edits"> }
 *   | { type: "read", files: Source }
 *   | { type: "fetch" | "play" | "open", opening: Opening, recipe: Recipe }
 *   | { type: "recall", opening: Opening, recipe: Recipe, path: string }
 *   | { type: "park" | "finish" | "rewind" | "refuse" }
 *   | { type: "change", from: Frame, recipe: Recipe }
 *   | { type: "place", from: Frame, maps: Frame["maps"] }
 *   | { type: "replay", steps: number }
 *   | { type: "advance", from: Frame, steps: number, isJump: boolean }
 *   | { type: "describe", from: Frame }
 *   | { type: "query", from: Frame, query: Query }} Action
 */

/** The action, once the Python that it needs is live. @param {World} world @param {Pick<Recipe, "edits">} recipe @param {Action} action @returns {Action | null} */
function inPython(world, recipe, action) {
  const status = isEdited(recipe) ? world.editedPython : world.python;
  if (status === "idle") return { type: "boot", recipe };
  return status === "live" ? action : null;
}

/** @param {State} state @param {World} world */
const isLive = (state, world) => world.python === "live" && !isSealed(state);

/** The same, for work on the run, whose cost the user may have to agree to. @param {State} state @param {World} world @param {Recipe} recipe @param {Action} action @returns {Action | null} */
function ifAllowed(state, world, recipe, action) {
  if (isSealed(state)) return { type: "refuse" };
  return costInQuestion(state.wanted) ? null : inPython(world, recipe, action);
}

/** @param {State} state @param {Opening} opening @param {World} world @returns {Action | null} */
function toOpen(state, opening, world) {
  const { wanted } = state;
  const asked = { opening, recipe: recipeOf(wanted) };
  if (opening.isHeld) return null;
  if (
    wanted.settings.recording &&
    state.reel?.frames[0].settings.recording !== wanted.settings.recording
  )
    return { type: "play", ...asked };
  if (!isLive(state, world) && canRewind(state)) return { type: "rewind" };
  if (world.recording && !opening.hasLooked && world.python !== "live" && !isEdited(wanted))
    return { type: "recall", ...asked, path: world.recording };
  if (opening.quietly && !wanted.playing && !wanted.owed && world.python === "idle")
    return { type: "park" };
  if (wanted.settings.src && !wanted.own)
    return inPython(world, PLAIN, { type: "fetch", ...asked });
  return ifAllowed(state, world, wanted, { type: "open", ...asked });
}

/** @param {State} state @param {World} world @returns {Action | null} */
function toStep(state, world) {
  const { wanted, history, frame } = state;
  if (!history || !frame) return null;
  if (wanted.playing && frame.step >= wanted.stopAt) return { type: "finish" };
  const steps =
    wanted.owed || (wanted.playing ? Math.min(world.due, wanted.stopAt - frame.step) : 0);
  if (!steps) return null;
  const next = frameAfter(history, frame);
  if (next && !(next.recorded && isLive(state, world))) return { type: "replay", steps };
  return ifAllowed(state, world, frame, {
    type: "advance",
    from: frame,
    steps,
    isJump: wanted.owed > 0,
  });
}

/** @param {State} state @param {Frame} from @param {World} world @returns {Action | null} */
function toAsk(state, from, world) {
  const { query, python, isTouched } = world;
  const mayBoot = isTouched || python !== "idle";
  if (isSealed(state)) return null;
  const { controls, panel } = state.wanted.settings;
  const lacksPicture = !from.data.input && (controls.includes("data") || panel);
  if (from.data.isPartial && (python === "live" || (mayBoot && lacksPicture)))
    return ifAllowed(state, world, { ...from, ...PLAIN }, { type: "describe", from });
  return query?.frame === from && mayBoot
    ? ifAllowed(state, world, from, { type: "query", from, query })
    : null;
}

/** @param {State} state @param {World} world @returns {Action | null} */
export function nextAction(state, world) {
  const { wanted, frame } = state;
  if (wanted.files) return inPython(world, PLAIN, { type: "read", files: wanted.files });
  if (wanted.opening) return toOpen(state, wanted.opening, world);
  if (!frame) return null;
  const stepping = wanted.moved ? null : toStep(state, world);
  if (awaitsChange(state)) {
    // However fast a slider moves, the map keeps moving too.
    const isStepsTurn = world.last === "change" && frame.step > 0 && !wanted.owed;
    if (isStepsTurn && stepping?.type === "advance" && areSameEdits(frame.edits, wanted.edits))
      return stepping;
    return ifAllowed(state, world, wanted, {
      type: "change",
      from: frame,
      recipe: recipeOf(wanted),
    });
  }
  if (wanted.moved)
    return ifAllowed(state, world, frame, { type: "place", from: frame, maps: wanted.moved });
  const asking = toAsk(state, frame, world);
  return world.last === "advance" || world.last === "replay"
    ? (asking ?? stepping)
    : (stepping ?? asking);
}

/** Whether a later wish has made some work pointless. @param {Action} action @param {State} state */
export function isOvertaken(action, state) {
  const { wanted, frame } = state;
  if (action.type === "read") return action.files !== wanted.files;
  if (wanted.files) return true;
  if ("opening" in action) return action.opening !== wanted.opening;
  if (!("from" in action)) return false;
  if (wanted.opening || action.from !== frame) return true;
  // A change goes on though its slider has moved again, so that a drag shows its way.
  if (action.type === "change")
    return !areSameEdits(action.recipe.edits, wanted.edits) || !awaitsChange(state);
  if (action.type === "place") return !wanted.moved;
  if (action.type === "advance") return !areSameEdits(frame.edits, wanted.edits);
  return awaitsChange(state) || !!wanted.moved;
}

/** Whether some work's failure is the failure of what is wanted now. @param {Action} action @param {State} state */
export function isStillWanted(action, state) {
  const recipe =
    "opening" in action || action.type === "change"
      ? action.recipe
      : "from" in action && action.from;
  return !isOvertaken(action, state) && !(recipe && differLive(recipe, state.wanted));
}
