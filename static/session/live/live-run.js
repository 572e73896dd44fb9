/** The driver of a run that Python computes. */
import { frameAfter } from "../../model/history.js";
import { isEdited, PLAIN, recipeOf } from "../../model/recipe.js";
import { run } from "../intents.js";
import { costInQuestion } from "../state.js";

/** @import { Frame, Recipe } from "../../model/recipe.js" */
/** @import { Driver } from "../driver.js" */
/** @import { Action, World } from "../next-action.js" */
/** @import { State } from "../state.js" */

/**
 * The action, once the Python that it needs is live.
 * @param {World} world
 * @param {Pick<Recipe, "edits">} recipe
 * @param {Action} action
 * @returns {Action | null}
 */
export function inPython(world, recipe, action) {
  const status = isEdited(recipe) ? world.editedPython : world.python;
  if (status === "idle") return { type: "boot", recipe };
  return status === "live" ? action : null;
}

/**
 * @param {State} state
 * @param {Frame} from
 * @param {number} steps
 * @returns {Action}
 */
export const advance = (state, from, steps) => ({
  type: "advance",
  from,
  steps,
  isJump: state.desired.pendingSteps > 0,
});

/** @type {Driver} */
export const liveRun = {
  open(state, opening, world) {
    const { desired } = state;
    const asked = { opening, recipe: recipeOf(desired) };
    const isUnasked = opening.quietly && !desired.playing && !desired.pendingSteps;
    if (isUnasked && world.python === "idle") return { type: "park" };
    if (desired.settings.src && !desired.own)
      return inPython(world, PLAIN, { type: "fetch", ...asked });
    return liveRun.compute(state, world, desired, { type: "open", ...asked });
  },

  step(state, from, steps, world) {
    if (state.history && frameAfter(state.history, from)) return { type: "replay", steps };
    return liveRun.compute(state, world, from, advance(state, from, steps));
  },

  compute: (state, world, recipe, action) =>
    costInQuestion(state.desired) ? null : inPython(world, recipe, action),
  canCompute: () => true,
  opensWithoutPython: () => false,
  run,
  exactly: (state) => state,
  sliderStops: () => [],
};
