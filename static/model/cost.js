/** What a recipe would cost, roughly, before any of it is spent. docs/performance.md has the check. */
import { DATA_SETS, METHODS } from "#catalogue";
import { holds } from "./conditions.js";
import { mapPlans } from "./settings.js";

/** @import { Recipe } from "./recipe.js" */
/** @typedef {{ bytes: number, stepSeconds: number }} Cost */

/** More than this is asked about first. @type {Cost} */
export const MODEST = { bytes: 500e6, stepSeconds: 2 };

const BYTES_A_VALUE = 22;
/** For each pair in a graph: in making it, and then in holding it. */
const BYTES_TO_MAKE = 36;
const BYTES_TO_HOLD = 21;
const NUMPY_SLOWNESS = 15;
/** These make another graph, whatever the method. */
const GRAPH_SETTINGS = ["metric", "pca", "shuffle"];

/**
 * @param {Recipe} recipe
 * @returns {number[]} points and dimensions
 */
function shapeOf({ settings, own }) {
  if (own) return [own.points, own.dimensions ?? own.features.length / own.points];
  const { shape = [0, 0], sliders = {} } = DATA_SETS[settings.data] ?? {};
  const points = sliders.points ? settings.points : shape[0];
  if (sliders.dimensions) return [points, settings.dimensions];
  return [points, shape[0] === shape[1] ? points : shape[1]];
}

/**
 * @param {import("#catalogue").StepCost} step
 * @param {Record<string, unknown>} settings one map's
 * @param {Recipe["edits"]} edits
 * @param {number} n
 */
function secondsOf(step, settings, edits, n) {
  /** @param {string[]} formulas */
  const anyEdited = (formulas) => formulas.some((name) => edits[name]);
  const sumsAll = holds(step.all_pairs_when, settings) || anyEdited(step.all_pairs_edits);
  const partners = sumsAll ? n : Math.min(n, step.tree_pairs / Number(settings[step.angle]) ** 2);
  return n * partners * step.seconds_per_pair * (anyEdited(step.numpy_edits) ? NUMPY_SLOWNESS : 1);
}

/**
 * From what each map's method declares of its costs.
 * @param {Recipe} recipe
 * @returns {Cost}
 */
export function costOf(recipe) {
  const [n, dimensions] = shapeOf(recipe);
  /** The pairs in each graph. Maps with the same key share one. @type {Map<string, number>} */
  const graphs = new Map();
  let stepSeconds = 0;
  for (const { algorithm, settings } of mapPlans(recipe.settings)) {
    const { cost } = METHODS[algorithm];
    const reach = Math.max(0, ...cost.reach.flatMap((name) => settings[name]).map(Number));
    const partners = holds(cost.dense_when, settings)
      ? n
      : Math.min(n, cost.pairs_per_reach * reach);
    const others = [...GRAPH_SETTINGS, ...cost.graph_settings].map((name) => settings[name]);
    graphs.set([algorithm, partners, others].join(), n * partners);
    if (cost.step) stepSeconds += secondsOf(cost.step, settings, recipe.edits, n);
  }
  const pairs = [...graphs.values()];
  return {
    bytes:
      BYTES_A_VALUE * n * dimensions +
      BYTES_TO_MAKE * Math.max(...pairs) +
      BYTES_TO_HOLD * pairs.reduce((a, b) => a + b),
    stepSeconds,
  };
}
