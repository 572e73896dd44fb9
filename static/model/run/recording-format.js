/**
 * A run recorded by the build, without loss: a JSON header, then every frame's positions.
 *
 * Points move smoothly, so the third differences of their floats' bits are small numbers. Those
 * are laid out byte plane by byte plane and gzipped, to about a third of the raw size.
 */

/** @import { Frame, Recipe } from "../state/recipe.js" */

const DIFFERENCES = 3;

/** @param {string} name @param {{ point?: unknown }} asked */
export const viewKey = (name, { point }) => `${name} ${point ?? ""}`;

/** @param {BlobPart[]} parts @param {CompressionStream | DecompressionStream} transform */
const through = (parts, transform) =>
  new Response(new Blob(parts).stream().pipeThrough(transform)).arrayBuffer();

/** @param {Frame[]} frames @param {Frame["views"]} [views] of the last frame */
export function encodeRecording(frames, views) {
  const [
    {
      data: { pictures, ...known },
      used,
    },
  ] = frames;
  const data = { ...known, isPartial: !!pictures };
  const width = frames[0].maps.length * frames[0].maps[0].positions.length;
  const bits = new Int32Array(
    Float32Array.from(frames.flatMap(({ maps }) => maps.flatMap((map) => [...map.positions])))
      .buffer,
  );
  for (let pass = 0; pass < DIFFERENCES; pass++) {
    for (let i = bits.length - 1; i >= width; i--) bits[i] -= bits[i - width];
  }
  const planes = new Uint8Array(4 * bits.length);
  bits.forEach((value, i) => {
    const zigzag = (value << 1) ^ (value >> 31);
    for (let plane = 0; plane < 4; plane++)
      planes[plane * bits.length + i] = zigzag >>> (8 * plane);
  });
  const rows = frames.map(({ step, maps }) => [step, ...maps.map((map) => map.kl)]);
  const header = JSON.stringify({ data, used, rows, views }, (_key, value) =>
    ArrayBuffer.isView(value)
      ? Array.from(/** @type {Float32Array} */ (value), (x) => +x.toPrecision(4))
      : value,
  );
  return through([header, "\n", planes], new CompressionStream("gzip"));
}

/** @param {Blob} blob @param {Recipe} recipe @returns {Promise<Frame[]>} */
export async function decodeRecording(blob, recipe) {
  const bytes = new Uint8Array(await through([blob], new DecompressionStream("gzip")));
  const split = bytes.indexOf(10);
  const { data, used, rows, views } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(0, split)),
  );
  data.input.positions = Float32Array.from(data.input.positions);
  for (const column of data.columns) {
    if (typeof column.values[0] === "number") column.values = Float64Array.from(column.values);
  }

  const planes = bytes.subarray(split + 1);
  const bits = new Int32Array(planes.length / 4).map((_, i, { length }) => {
    const zigzag =
      planes[i] |
      (planes[length + i] << 8) |
      (planes[2 * length + i] << 16) |
      (planes[3 * length + i] << 24);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  });
  const width = bits.length / rows.length;
  for (let pass = 0; pass < DIFFERENCES; pass++) {
    for (let i = width; i < bits.length; i++) bits[i] += bits[i - width];
  }
  const size = data.points * recipe.settings.dims;
  const frames = rows.map((/** @type {number[]} */ [step, ...kls], /** @type {number} */ row) => {
    const maps = kls.map((kl, map) => ({
      kl,
      positions: new Float32Array(bits.buffer, 4 * (row * width + map * size), size),
    }));
    return { ...recipe, data, step, maps, used, origin: "", recorded: true };
  });
  frames.at(-1).views = views;
  return frames;
}
