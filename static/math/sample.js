const GOLDEN = 0.6180339887;

/**
 * Up to `most` of n rows, always the same, spread so that no row order biases them.
 * @param {number} n
 * @param {number} most
 */
export const spreadSample = (n, most) =>
  Array.from({ length: Math.min(n, most) }, (_, k) =>
    n <= most ? k : Math.floor(((k * GOLDEN) % 1) * n),
  );

/** @type {Int32Array} */
let lastOrder = new Int32Array();

/** Each of n rows once, always in the same order, of which any beginning is well spread. @param {number} n */
export function spreadOrder(n) {
  /** @type {(a: number, b: number) => number} */
  const commonDivisor = (a, b) => (b ? commonDivisor(b, a % b) : a);
  if (lastOrder.length === n) return lastOrder;
  let stride = Math.round(GOLDEN * n);
  while (commonDivisor(n, stride) > 1) stride++;
  lastOrder = new Int32Array(n).map((_, k) => (k * stride) % n);
  return lastOrder;
}
