/** Hands the class colours to regions so that neighbours differ. `mapping/palette.py` does the same. */
import { lab } from "d3-color";
import { classColors } from "./palette.js";

const FEWEST_COLORS = 10;
const PASSES = 4;
/** Colours that are this far apart in CIELAB are seldom confused. */
const CLEAR_DIFFERENCE = 40;

/**
 * For each two regions, from 1 if they lie on each other down to 0 if they are far apart.
 * @param {ArrayLike<number>} positions
 * @param {ArrayLike<number>} of
 * @param {number} count
 */
function nearness(positions, of, count) {
  const dims = positions.length / of.length;
  const regions = Array.from({ length: count }, () => ({ size: 0, sums: [0, 0, 0], squares: 0 }));
  for (let k = 0; k < positions.length; k++) {
    const region = regions[of[Math.floor(k / dims)]];
    region.size += 1 / dims;
    region.sums[k % dims] += positions[k];
    region.squares += positions[k] ** 2;
  }
  const discs = regions.map(({ size, sums, squares }) => {
    const centre = sums.map((sum) => sum / size);
    return { centre, radius: Math.sqrt(Math.max(0, squares / size - Math.hypot(...centre) ** 2)) };
  });
  return discs.map((a) =>
    discs.map((b) => {
      const gap = Math.hypot(...a.centre.map((x, axis) => x - b.centre[axis]));
      return 1 / (1 + (gap / (a.radius + b.radius)) ** 4) || 0;
    }),
  );
}

/**
 * Each region's place among the class colours. Two swap theirs whenever that parts like colours.
 * @param {ArrayLike<number>} positions
 * @param {ArrayLike<number>} of each point's region
 * @param {number} count
 */
export function regionColorOrder(positions, of, count) {
  const near = nearness(positions, of, count);
  const colors = classColors(Math.max(FEWEST_COLORS, count), false).map((color) => lab(color));
  // Lightness is left out, as names are all made equally deep.
  const alike = colors.map((p) =>
    colors.map((q) => Math.exp(-((Math.hypot(p.a - q.a, p.b - q.b) / CLEAR_DIFFERENCE) ** 2))),
  );
  const order = [...colors.keys()];
  for (let pass = 0; pass < PASSES; pass++) {
    for (let a = 0; a < count; a++) {
      for (let b = a + 1; b < order.length; b++) {
        let gain = 0;
        for (let k = 0; k < count; k++) {
          const likeness = alike[order[a]][order[k]] - alike[order[b]][order[k]];
          if (k !== a && k !== b) gain += (near[a][k] - (near[b]?.[k] ?? 0)) * likeness;
        }
        if (gain > 1e-6) [order[a], order[b]] = [order[b], order[a]];
      }
    }
  }
  return order.slice(0, count);
}
