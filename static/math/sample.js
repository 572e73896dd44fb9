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
