/** What a recipe would cost, roughly, before any of it is spent. docs/performance.md has the check. */
import { DATA_SETS, METHODS } from "#catalogue";
import { reachName } from "./methods.js";
import { mapPlans } from "./settings.js";

/** @import { Recipe } from "./recipe.js" */
/** @typedef {{ bytes: number, stepSeconds: number }} Cost */

/** More than this is asked about first. @type {Cost} */
export const MODEST = { bytes: 500e6, stepSeconds: 2 };

const BYTES_A_VALUE = 22;
/** For each point's each neighbour: in making P, and then in holding it. */
const [BYTES_TO_MAKE, BYTES_TO_HOLD] = [36, 21];
const SECONDS_A_PUSH = 2.4e-9;
const NUMPY_SLOWNESS = 15;
/** At θ = 1, about this many bodies push each point. */
const TREE_BODIES = 150;

/** @param {Recipe} recipe @returns {number[]} points and dimensions */
function shapeOf({ settings, own }) {
  if (own) return [own.points, own.dimensions ?? own.features.length / own.points];
  const { shape = [0, 0], sliders = {} } = DATA_SETS[settings.data] ?? {};
  const points = sliders.points ? settings.points : shape[0];
  if (sliders.dimensions) return [points, settings.dimensions];
  return [points, shape[0] === shape[1] ? points : shape[1]];
}

/** @param {Recipe} recipe @returns {Cost} */
export function costOf(recipe) {
  const [n, dimensions] = shapeOf(recipe);
  const { kernel, repulsion, barnes_hut: tree } = recipe.edits;
  /** @type {Map<string, number>} */
  const graphs = new Map();
  let pushes = 0;
  for (const plan of mapPlans(recipe.settings)) {
    const {
      method,
      perplexity,
      more_perplexities: more,
      theta,
      metric,
      pca,
      shuffle,
      intrinsic,
    } = /** @type {Recipe["settings"]} */ (plan.settings);
    // A method with no choice of sums samples its push, at next to no cost.
    if (!METHODS[plan.algorithm].settings.includes("method")) {
      const neighbours = Number(plan.settings[reachName(plan.algorithm)]);
      graphs.set([plan.algorithm, neighbours, metric, pca, shuffle].join(), 2 * n * neighbours);
      continue;
    }
    const neighbours = method === "exact" ? n : Math.min(n, 3 * Math.max(perplexity, ...more));
    graphs.set([neighbours, metric, pca, shuffle, intrinsic].join(), n * neighbours);
    const sumsAll = method === "exact" || method === "sparse" || repulsion;
    pushes += n * (sumsAll ? n : Math.min(n, TREE_BODIES / theta ** 2));
  }
  const pairs = [...graphs.values()];
  return {
    bytes:
      BYTES_A_VALUE * n * dimensions +
      BYTES_TO_MAKE * Math.max(...pairs) +
      BYTES_TO_HOLD * pairs.reduce((a, b) => a + b),
    stepSeconds: pushes * SECONDS_A_PUSH * (kernel || repulsion || tree ? NUMPY_SLOWNESS : 1),
  };
}
