/** Scenes into their file. It is apart from the reading, which every embed downloads. */
import { LINK_VERSION } from "#catalogue";
import { say } from "../locales/say.js";
import { hasKnownShape } from "../model/settings.js";
import { toBase64 } from "./base64.js";
import { FORMAT, VERSION } from "./scene-file.js";
import { packTable } from "./scene-table.js";

/** @import { Frame, OwnData } from "../model/recipe.js" */
/** @import { Scene } from "./scene-file.js" */

const MOST_SAVED_VALUES = 10_000_000;

/**
 * Nine digits give a float32 back exactly.
 * @param {string} _key
 * @param {unknown} value
 */
export function plain(_key, value) {
  if (value instanceof Uint8Array) return toBase64(value);
  if (value instanceof Float32Array) return Array.from(value, (x) => +x.toPrecision(9));
  return value instanceof Float64Array || value instanceof Int32Array ? Array.from(value) : value;
}

/**
 * The picture of a gallery set, if it may be shown beside the map. It is only looked at, so it is rounded.
 * @param {Frame} frame
 */
function inputOf({ settings, own, data: { input } }) {
  const isWanted =
    settings.beside === "auto" ? hasKnownShape(settings) : settings.beside === "data";
  if (own || !input || !isWanted) return {};
  return { input: { ...input, positions: Array.from(input.positions, (x) => +x.toFixed(4)) } };
}

/**
 * @param {Scene} scene
 * @param {OwnData[]} tables which it refers to by their places
 */
export function packScene({ frame, curve, ...shown }, tables) {
  const { settings, own, given, data, step, origin, used, maps, unrunCode } = frame;
  return {
    ...shown,
    settings: { v: LINK_VERSION, ...settings },
    table: own && tables.indexOf(own),
    about: own ? null : { dimensions: data.dimensions, columns: data.columns, layers: data.layers },
    ...inputOf(frame),
    start: given?.values ?? null,
    code: unrunCode ?? null,
    step,
    origin,
    used,
    maps: maps.map(({ positions, loss }) => ({ positions, kl: loss })),
    curve: curve.map(({ step, losses }) => [
      step,
      ...losses.map((loss) => loss && +loss.toFixed(4)),
    ]),
  };
}

/**
 * The file's content, before it is made text. `talk-file.js` packs scenes with their clicks.
 * @param {Scene[]} scenes
 * @param {(scene: Scene, tables: OwnData[]) => object} pack
 */
export function packScenes(scenes, pack = packScene) {
  const slides = scenes.flatMap((scene) => [scene, ...(scene.clicks ?? [])]);
  const tables = [...new Set(slides.flatMap(({ frame }) => frame.own ?? []))];
  return {
    format: FORMAT,
    version: VERSION,
    tables: tables.map(packTable),
    scenes: scenes.map((scene) => pack(scene, tables)),
  };
}

/** The same, for a file that others will open. @type {typeof packScenes} */
export function packForFile(scenes, pack) {
  const file = packScenes(scenes, pack);
  if (file.tables.reduce((sum, { features }) => sum + features.length, 0) > MOST_SAVED_VALUES)
    throw new RangeError(say("scenes.too_large", { millions: MOST_SAVED_VALUES / 1e6 }));
  return file;
}
