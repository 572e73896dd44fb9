/** Several representations of the same rows, whose features lie side by side. */
import { sum } from "d3-array";

/** @typedef {{ dimensions: number, layers?: import("#protocol").Layer[] }} Layered */

/**
 * The layer that the setting means, with the first of its columns. Past the last, it means that.
 * @param {Layered} data
 * @param {number} number from 1
 */
export function layerOf({ layers = [] }, number) {
  const upTo = layers.slice(0, number);
  const own = upTo.pop();
  return own && { ...own, first: sum(upTo, ({ width }) => width) };
}

/**
 * Of what is mapped.
 * @param {Layered} data
 * @param {number} layer
 */
export const dimensionsOf = (data, layer) => layerOf(data, layer)?.width ?? data.dimensions;
