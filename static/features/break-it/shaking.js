import { deviation } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";

/** Of the map's own spread: enough to mix neighbours up, and too little to mix far islands. */
const SHAKE = 0.2;

/**
 * A frame's maps, with noise on every point of one of them.
 * @param {import("../../model/recipe.js").Frame} frame
 * @param {number} map
 */
export function shaken({ maps, step }, map) {
  const { positions } = maps[map];
  const noise = randomNormal.source(randomLcg(step + 1))(0, SHAKE * (deviation(positions) ?? 0));
  return maps.with(map, { positions: positions.map((x) => x + noise()), loss: null });
}
