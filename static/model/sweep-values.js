const VALUES = [2, 5, 10, 15, 20, 30, 50, 75, 100];
/** Small maps are cheap enough for more. */
const FINE_VALUES = [3, 4, 7, 12, 25, 40, 60];
const FINE_UP_TO = 90;

/**
 * What the engine makes of a perplexity, or of a number of neighbours.
 * @param {number} value
 * @param {number} points
 */
export const capped = (value, points) => Math.min(value, points - 2);

/** The values of the first slider that a recorded sweep has, rising. @param {number} points */
export function sweepValues(points) {
  const listed = [...VALUES, ...(points <= FINE_UP_TO ? FINE_VALUES : [])];
  return [...new Set(listed.map((value) => capped(value, points)))].sort((a, b) => a - b);
}
