/**
 * @typedef {{ zoom: number, x: number, y: number, yaw: number, pitch: number }} Camera
 *   `x` and `y` pan by shares of the canvas's shorter side.
 * @typedef {object} Projected points in CSS pixels
 * @property {Float32Array} x
 * @property {Float32Array} y
 * @property {Float32Array | null} depth from −1 (far) to 1 (near), in 3D
 * @property {number} scale pixels for each unit of the map
 * @property {number} width
 * @property {number} height
 * @property {[number[], number[]]} axes the map's directions that point right and down
 * @typedef {{ centre: number[], reach: number }} Fit `reach` is map units for each pixel
 */

/**
 * The view that just holds the points.
 * @param {Float32Array} positions
 * @param {number} dims
 * @param {number} width
 * @param {number} height
 * @returns {Fit}
 */
export function fitPoints(positions, dims, width, height) {
  const margin = Math.max(14, 0.07 * Math.min(width, height));
  const [across, down] = [width, height].map((size) => Math.max(1, size - 2 * margin));
  const low = new Array(dims).fill(Number.POSITIVE_INFINITY);
  const high = new Array(dims).fill(Number.NEGATIVE_INFINITY);
  for (let axis = 0; axis < dims; axis++) {
    for (let i = axis; i < positions.length; i += dims) {
      if (positions[i] < low[axis]) low[axis] = positions[i];
      if (positions[i] > high[axis]) high[axis] = positions[i];
    }
  }
  const centre = low.map((value, axis) => (value + high[axis]) / 2);
  if (dims === 2)
    return { centre, reach: Math.max((high[0] - low[0]) / across, (high[1] - low[1]) / down) || 1 };
  // A sphere looks the same from every side, so orbiting doesn't zoom.
  let farthest = 0;
  for (let i = 0; i < positions.length; i += 3) {
    farthest = Math.max(
      farthest,
      (positions[i] - centre[0]) ** 2 +
        (positions[i + 1] - centre[1]) ** 2 +
        (positions[i + 2] - centre[2]) ** 2,
    );
  }
  return { centre, reach: (2 * Math.sqrt(farthest)) / (Math.min(across, down) + margin) || 1 };
}

/**
 * Moves a view towards its target. It widens at once, as a young map can double at every step.
 * @param {Fit} from
 * @param {Fit} to
 * @param {number} elapsedMs
 * @returns {Fit} `to` itself once it is reached
 */
export function easeFit(from, to, elapsedMs) {
  const ratio = from.reach / to.reach;
  const offPixels =
    Math.hypot(...to.centre.map((value, axis) => value - from.centre[axis])) / to.reach;
  if (ratio < 0.7 || ratio > 100 || (Math.abs(ratio - 1) < 0.001 && offPixels < 0.2)) return to;
  const keep = Math.exp(-elapsedMs / 110);
  return {
    reach: to.reach * Math.max(0.93, ratio) ** keep,
    centre: to.centre.map((value, axis) => value + (from.centre[axis] - value) * keep),
  };
}

/**
 * Both axes get the same scale.
 * @param {Float32Array} positions
 * @param {Fit} fit
 * @param {Camera} camera
 * @param {number} width
 * @param {number} height
 * @returns {Projected}
 */
export function project(positions, fit, camera, width, height) {
  const dims = fit.centre.length;
  const n = positions.length / dims;
  const [yaw, pitch] = dims === 3 ? [camera.yaw, camera.pitch] : [0, 0];
  const cy = Math.cos(yaw);
  const sy = Math.sin(yaw);
  const cp = Math.cos(pitch);
  const sp = Math.sin(pitch);
  const right = [cy, 0, sy];
  const down = [-sy * sp, -cp, cy * sp];
  const near = [-sy * cp, sp, cy * cp];
  const side = Math.min(width, height);
  const scale = camera.zoom / fit.reach;
  const left = width / 2 + camera.x * side;
  const top = height / 2 + camera.y * side;
  const x = new Float32Array(n);
  const y = new Float32Array(n);
  const depth = dims === 3 ? new Float32Array(n) : null;
  for (let i = 0; i < n; i++) {
    const a = positions[i * dims] - fit.centre[0];
    const b = positions[i * dims + 1] - fit.centre[1];
    const c = depth ? positions[i * dims + 2] - fit.centre[2] : 0;
    x[i] = left + scale * (a * right[0] + c * right[2]);
    y[i] = top + scale * (a * down[0] + b * down[1] + c * down[2]);
    if (depth) depth[i] = (a * near[0] + b * near[1] + c * near[2]) / ((fit.reach * side) / 2);
  }
  return { x, y, depth, scale, width, height, axes: [right, down] };
}

/**
 * A step on the map, in pixels.
 * @param {Projected} points
 * @param {ArrayLike<number>} step
 */
export const toScreen = ({ axes, scale }, step) =>
  axes.map((axis) => scale * Array.from(step).reduce((sum, value, k) => sum + value * axis[k], 0));

/**
 * The largest share of some offsets from a point, up to 1, that ends in view. It is negative for a point that they lead further out.
 * @param {Projected} points
 * @param {number[]} from
 * @param {number[][]} offsets
 * @param {number} margin
 */
export function shareInView({ width, height }, from, offsets, margin) {
  const shares = offsets.flatMap((offset) =>
    offset.map((step, axis) => {
      const edge = step < 0 ? margin : [width, height][axis] - margin;
      return step ? (edge - from[axis]) / step : 1;
    }),
  );
  return Math.min(1, ...shares);
}

/**
 * @param {Camera} camera
 * @param {number} factor
 * @returns {Camera}
 */
export function zoomed(camera, factor) {
  const zoom = Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], camera.zoom * factor));
  return {
    ...camera,
    zoom,
    x: (camera.x * zoom) / camera.zoom,
    y: (camera.y * zoom) / camera.zoom,
  };
}

/**
 * Centres a point, and spreads its nearest few over the canvas.
 * @param {Camera} camera
 * @param {Projected} points
 * @param {number} point
 * @returns {Camera}
 */
export function closeOn(camera, { x, y, width, height }, point) {
  const side = Math.min(width, height);
  const gaps = x.map((_, i) => Math.hypot(x[i] - x[point], y[i] - y[point])).sort();
  const centred = {
    ...camera,
    x: camera.x - (x[point] - width / 2) / side,
    y: camera.y - (y[point] - height / 2) / side,
  };
  return zoomed(centred, (0.3 * side) / (gaps[Math.min(15, gaps.length - 1)] || side));
}

/**
 * @param {Camera} camera
 * @param {number} across
 * @param {number} down in radians
 * @returns {Camera}
 */
export function orbited(camera, across, down) {
  return {
    ...camera,
    yaw: camera.yaw + across,
    pitch: Math.max(-Math.PI / 2, Math.min(Math.PI / 2, camera.pitch + down)),
  };
}

/** @type {[number, number]} */
export const ZOOM_RANGE = [0.5, 200];

/** @type {Camera} */
export const HOME_CAMERA = { zoom: 1, x: 0, y: 0, yaw: 0.5, pitch: 0.35 };
