import { deviation } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";

/** Of the map's own spread: enough to mix neighbours up, and too little to mix far islands. */
const SHAKE = 0.2;

/**
 * A frame's maps with noise on every point. The baseline has no run, and stays.
 * @param {import("../model/recipe.js").Frame} frame
 */
export function shaken({ maps, used, step }) {
  const noise = randomNormal.source(randomLcg(step + 1))(0, SHAKE);
  return maps.map((map, index) => {
    const spread = deviation(map.positions) ?? 0;
    return used[index]
      ? { positions: map.positions.map((x) => x + spread * noise()), loss: null }
      : map;
  });
}
