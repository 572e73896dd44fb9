/** What features are called, and which texts are read for telling words. */
import { say } from "../../locales/say.js";
import { hasProse } from "../../model/labels.js";

/** @import { Data } from "../../model/recipe.js" */

/**
 * @param {Data | null} data
 * @param {number} index
 */
export function featureName(data, index) {
  const { side = 0, channels } = data?.pictures ?? {};
  if (channels === 1 && side * side === data?.dimensions)
    return say("marks.pixel", { x: (index % side) + 1, y: Math.floor(index / side) + 1 });
  return data?.featureNames?.[index] ?? say("marks.feature", { number: index + 1 });
}

/** Sentences if there are any, or else classes. @param {import("../../session/lab.js").Lab} lab */
export function textsToRead({ state }) {
  const columns = state.showLabels.value ? (state.data.value?.columns ?? []) : [];
  const texts = columns.filter(({ values }) => Array.isArray(values));
  return /** @type {string[]} */ (
    (
      texts.find(hasProse) ??
      texts.find(({ values }) => new Set(/** @type {string[]} */ (values)).size < values.length / 2)
    )?.values ?? []
  );
}
