/** The pictures that stand in for large data until its run starts. */

/** @import { OwnData } from "../model/recipe.js" */

/** With this many points a paint takes long, and so does the search, for which PCA's picture stands in. */
export const LARGE_FROM = 10_000;

/**
 * Those of a sample, by their tables' features.
 * @type {WeakMap<OwnData["features"], import("../engine/protocol.js").Sketch>}
 */
export const sampleSketches = new WeakMap();

/**
 * A watch whose every report has a sketch.
 * @param {import("../engine/client.js").Watch} watch
 * @param {import("../engine/protocol.js").Sketch | undefined} sketch
 * @returns {import("../engine/client.js").Watch}
 */
export function withSketch(watch, sketch) {
  if (!sketch) return watch;
  watch.onProgress?.({ stage: "stage.working", sketch });
  return { ...watch, onProgress: (progress) => watch.onProgress?.({ ...progress, sketch }) };
}
