/** What to do next, as a pure function of the desired state and the actual one. */
import { areSameEdits, differLive, PLAIN, recipeOf } from "../model/recipe.js";
import { driverFor } from "./driver.js";
import { inPython } from "./live/live-run.js";
import { awaitsChange } from "./state.js";

/** @import { Status } from "../engine/client.js" */
/** @import { Frame, Recipe, Source } from "../model/recipe.js" */
/** @import { Opening, State } from "./state.js" */
/** @import { Query } from "./queries.js" */
/**
 * @typedef {object} World what else there is to know
 * @property {Status["state"]} python
 * @property {Status["state"]} editedPython edited code has a Python to itself
 * @property {boolean} isTouched whether a panel is reason enough to download Python
 * @property {number} due steps that the clock allows
 * @property {Query | undefined} query a panel's question that is ready to be asked
 * @property {Action["type"]} [last] so that each kind of work gets its turn
 *
 * @typedef {{ type: "boot", recipe: Pick<Recipe, "edits"> }
 *   | { type: "read", files: Source }
 *   | { type: "fetch" | "openRecording" | "open", opening: Opening, recipe: Recipe }
 *   | { type: "park" | "finish" | "rewind" | "refuse" }
 *   | { type: "change", from: Frame, recipe: Recipe }
 *   | { type: "place", from: Frame, maps: Frame["maps"] }
 *   | { type: "replay", steps: number }
 *   | { type: "advance", from: Frame, steps: number, isJump: boolean }
 *   | { type: "describe", from: Frame }
 *   | { type: "query", from: Frame, query: Query }} Action
 */

/**
 * @param {State} state
 * @param {World} world
 * @returns {Action | null}
 */
function toStep(state, world) {
  const { desired, frame } = state;
  if (!frame) return null;
  if (desired.playing && frame.step >= desired.stopAt) return { type: "finish" };
  const steps =
    desired.pendingSteps ||
    (desired.playing ? Math.min(world.due, desired.stopAt - frame.step) : 0);
  return steps ? driverFor(state).step(state, frame, steps, world) : null;
}

/**
 * @param {State} state
 * @param {Frame} from
 * @param {World} world
 * @returns {Action | null}
 */
function toAsk(state, from, world) {
  const { query, python, isTouched } = world;
  const mayBoot = isTouched || python !== "idle";
  const { compute, canCompute } = driverFor(state);
  if (!canCompute(state)) return null;
  const { controls, panel, beside } = state.desired.settings;
  const lacksPicture =
    !from.data.input && (controls.includes("data") || panel || beside === "data");
  // Loading the data would hold up a click's frames, which don't need it.
  if (from.data.isPartial && from.origin === "recording" && !from.recorded && state.desired.playing)
    return null;
  if (from.data.isPartial && (python === "live" || (mayBoot && lacksPicture)))
    return compute(state, world, { ...from, ...PLAIN }, { type: "describe", from });
  return query?.frame === from && mayBoot
    ? compute(state, world, from, { type: "query", from, query })
    : null;
}

/**
 * @param {State} state
 * @param {World} world
 * @returns {Action | null}
 */
export function nextAction(state, world) {
  const { desired, frame } = state;
  if (desired.files) return inPython(world, PLAIN, { type: "read", files: desired.files });
  const { open, compute } = driverFor(state);
  if (desired.opening) return desired.opening.isHeld ? null : open(state, desired.opening, world);
  if (!frame) return null;
  const stepping = desired.moved ? null : toStep(state, world);
  if (awaitsChange(state)) {
    // However fast a slider moves, the map keeps moving too.
    const isStepsTurn = world.last === "change" && frame.step > 0 && !desired.pendingSteps;
    if (isStepsTurn && stepping?.type === "advance" && areSameEdits(frame.edits, desired.edits))
      return stepping;
    return compute(state, world, desired, {
      type: "change",
      from: frame,
      recipe: recipeOf(desired),
    });
  }
  if (desired.moved)
    return compute(state, world, frame, { type: "place", from: frame, maps: desired.moved });
  const asking = toAsk(state, frame, world);
  return world.last === "advance" || world.last === "replay"
    ? (asking ?? stepping)
    : (stepping ?? asking);
}

/**
 * Whether a later request has made some work pointless.
 * @param {Action} action
 * @param {State} state
 */
export function isOvertaken(action, state) {
  const { desired, frame } = state;
  if (action.type === "read") return action.files !== desired.files;
  if (desired.files) return true;
  if ("opening" in action) return action.opening !== desired.opening;
  if (!("from" in action)) return false;
  if (desired.opening || action.from !== frame) return true;
  // A change goes on though its slider has moved again, so that a drag shows its way.
  if (action.type === "change")
    return !areSameEdits(action.recipe.edits, desired.edits) || !awaitsChange(state);
  if (action.type === "place") return !desired.moved;
  if (action.type === "advance") return !areSameEdits(frame.edits, desired.edits);
  return awaitsChange(state) || !!desired.moved;
}

/**
 * Whether some work's failure is the failure of what is desired now.
 * @param {Action} action
 * @param {State} state
 */
export function isStillWanted(action, state) {
  const recipe =
    "opening" in action || action.type === "change"
      ? action.recipe
      : "from" in action && action.from;
  return !isOvertaken(action, state) && !(recipe && differLive(recipe, state.desired));
}
