import { polygonContains } from "d3-polygon";

/** @import { Projected } from "./camera.js" */

/**
 * The point nearest a place, or −1 if none is in reach.
 * @param {Projected} points
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
export function nearestPoint(points, x, y, reach) {
  let nearest = -1;
  let best = reach * reach;
  for (let i = 0; i < points.x.length; i++) {
    const squared = (points.x[i] - x) ** 2 + (points.y[i] - y) ** 2;
    if (squared < best) [nearest, best] = [i, squared];
  }
  return nearest;
}

/**
 * @param {Projected} points
 * @param {[number, number][]} outline
 */
export function pointsInside(points, outline) {
  /** @type {Set<number>} */
  const inside = new Set();
  points.x.forEach((x, i) => {
    if (polygonContains(outline, [x, points.y[i]])) inside.add(i);
  });
  return inside;
}
