/**
 * A series of maps as bytes that gzip well. Points move smoothly, so the differences from one map
 * to the next are small numbers, which are laid out byte plane by byte plane.
 */

/** The order of differences that suits the bits of every step's floats, and that which suits key frames. */
const ORDER = { exact: 3, rounded: 1 };

/**
 * A map's middle, and last the unit of which its larger side has `units`.
 * @param {Float32Array} positions
 * @param {number} dims
 */
export function boxOf(positions, dims, units = 1) {
  const low = Array.from(positions.slice(0, dims));
  const high = Array.from(positions.slice(0, dims));
  positions.forEach((value, k) => {
    low[k % dims] = Math.min(low[k % dims], value);
    high[k % dims] = Math.max(high[k % dims], value);
  });
  const side = Math.max(...high.map((value, axis) => value - low[axis])) || 1;
  return [...high.map((value, axis) => (value + low[axis]) / 2), side / units].map(
    (x) => +x.toPrecision(6),
  );
}

/**
 * A map in a box's units.
 * @param {Float32Array} positions
 * @param {number[]} box
 */
export const intoBox = (positions, box, dims = box.length - 1) =>
  positions.map((value, k) => (value - box[k % dims]) / box[dims]);

/**
 * @param {Float32Array} unit
 * @param {number[]} box
 */
export const outOfBox = (unit, box, dims = box.length - 1) =>
  unit.map((value, k) => value * box[dims] + box[k % dims]);

/**
 * @param {Float32Array} from
 * @param {Float32Array} to
 * @param {number} share
 */
export const mixed = (from, to, share) => from.map((value, k) => value + (to[k] - value) * share);

/**
 * A young map can double at every step, so its shape and its size are blended apart.
 * @param {Float32Array} from
 * @param {Float32Array} to
 * @param {number} share
 * @param {number} dims
 */
export function between(from, to, share, dims) {
  const a = boxOf(from, dims);
  const b = boxOf(to, dims);
  const side = a[dims] ** (1 - share) * b[dims] ** share;
  const box = a.map((x, k) => side * ((x / a[dims]) * (1 - share) + (b[k] / b[dims]) * share));
  return outOfBox(mixed(intoBox(from, a), intoBox(to, b), share), box);
}

/**
 * @param {Int32Array} numbers is overwritten
 * @param {number} stride
 * @param {number} order
 */
function toPlanes(numbers, stride, order) {
  for (let pass = 0; pass < order; pass++) {
    for (let i = numbers.length - 1; i >= stride; i--) numbers[i] -= numbers[i - stride];
  }
  const planes = new Uint8Array(4 * numbers.length);
  numbers.forEach((value, i) => {
    const zigzag = (value << 1) ^ (value >> 31);
    for (let plane = 0; plane < 4; plane++)
      planes[plane * numbers.length + i] = zigzag >>> (8 * plane);
  });
  return planes;
}

/**
 * @param {Uint8Array} planes
 * @param {number} stride
 * @param {number} order
 */
function fromPlanes(planes, stride, order) {
  const numbers = new Int32Array(planes.length / 4).map((_, i, { length }) => {
    let zigzag = 0;
    for (let plane = 0; plane < 4; plane++) zigzag |= planes[plane * length + i] << (8 * plane);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  });
  for (let pass = 0; pass < order; pass++) {
    for (let i = stride; i < numbers.length; i++) numbers[i] += numbers[i - stride];
  }
  return numbers;
}

/**
 * @param {Float32Array[][]} series the maps of each frame
 * @param {number[][][]} [boxes] one for each, to round them in
 */
export function packMaps(series, boxes) {
  const maps = series.flat();
  const size = series[0]?.[0].length ?? 0;
  const numbers = new Int32Array(maps.length * size);
  const flatBoxes = boxes?.flat();
  maps.forEach((positions, i) => {
    const whole = flatBoxes
      ? intoBox(positions, flatBoxes[i]).map(Math.round)
      : new Int32Array(Float32Array.from(positions).buffer);
    numbers.set(whole, i * size);
  });
  return toPlanes(numbers, (series[0]?.length ?? 0) * size, boxes ? ORDER.rounded : ORDER.exact);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} count maps in a frame
 * @param {number} size numbers in a map
 * @param {number[][][]} [boxes]
 */
export function unpackMaps(bytes, count, size, boxes) {
  const numbers = fromPlanes(bytes, count * size, boxes ? ORDER.rounded : ORDER.exact);
  return Array.from({ length: numbers.length / (count * size) }, (_, frame) =>
    Array.from({ length: count }, (_, map) => {
      const start = (frame * count + map) * size;
      if (!boxes) return new Float32Array(numbers.buffer, 4 * start, size);
      const unit = Float32Array.from(numbers.subarray(start, start + size));
      return outOfBox(unit, boxes[frame][map]);
    }),
  );
}
