/** Scenes to and from their file. docs/formats.md describes it. */

import { LINK_VERSION } from "#catalogue";
import { say } from "../locales/say.js";
import { reachName } from "../model/methods.js";
import { NO_EDITS, ORIGINS } from "../model/recipe.js";
import { applyChanges, mapPlans, OWN_DATA, standardSettings } from "../model/settings.js";
import { damage, expect, Fault, isText, listOf } from "./checks.js";
import { migrateSettings } from "./migrate-settings.js";
import { packTable, readColumns, readTable } from "./scene-table.js";

/** @import { Camera } from "../plot/camera.js" */
/** @import { History } from "../model/history.js" */
/** @import { Frame, OwnData } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */
/**
 * @typedef {object} Scene
 * @property {string} caption
 * @property {string} notes for the speaker alone
 * @property {Frame} frame
 * @property {History["curve"]} curve
 * @property {Camera} camera
 * @property {number} point the chosen one, or −1
 * @property {number} map the one that panels describe
 * @property {import("../model/groups.js").Group[]} [groups]
 * @property {string} [address] of the file that it came from
 */

const FORMAT = "tsne-lab-scenes";
const VERSION = 2;
const MOST_SAVED_VALUES = 10_000_000;

/** Whether a JSON file is one of these, and not a table. An editor may have moved its first key to the end. @param {File} file */
export async function isSceneFile(file) {
  const ends = await new Blob([file.slice(0, 1000), file.slice(-1000)]).text();
  return ends.includes(`"${FORMAT}"`);
}

/** Nine digits give a float32 back exactly. @param {string} _key @param {unknown} value */
export function plain(_key, value) {
  if (value instanceof Float32Array) return Array.from(value, (x) => +x.toPrecision(9));
  return value instanceof Float64Array || value instanceof Int32Array ? Array.from(value) : value;
}

/** The file's content, before it is made text. @param {Scene[]} scenes */
export function packScenes(scenes) {
  const tables = [...new Set(scenes.flatMap(({ frame }) => frame.own ?? []))];
  return {
    format: FORMAT,
    version: VERSION,
    tables: tables.map(packTable),
    scenes: scenes.map(({ frame, curve, ...shown }) => {
      const { settings, own, given, data, step, origin, used, maps, unrunCode } = frame;
      return {
        ...shown,
        settings: { v: LINK_VERSION, ...settings },
        table: own && tables.indexOf(own),
        about: own ? null : { dimensions: data.dimensions, columns: data.columns },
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
    }),
  };
}

/** The same, for a file that others will open. @param {Scene[]} scenes */
export function packForFile(scenes) {
  const file = packScenes(scenes.map(({ address: _, ...scene }) => scene));
  if (file.tables.reduce((sum, { features }) => sum + features.length, 0) > MOST_SAVED_VALUES)
    throw new RangeError(say("scenes.too_large", { millions: MOST_SAVED_VALUES / 1e6 }));
  return file;
}

/** @param {Scene[]} scenes */
export const writeScenes = (scenes) => JSON.stringify(packForFile(scenes), plain);

/** Version 1 had no notes, and no chosen point or map, and only version 1's settings. @param {any} scene */
const fromVersion1 = (scene) => ({
  ...scene,
  notes: "",
  point: -1,
  map: 0,
  code: Object.keys(scene.code).length ? scene.code : null,
});

/** @param {Settings} base @param {Record<string, unknown>} given */
export function readSettings(base, given) {
  const { settings, problems } = applyChanges(base, given);
  if (problems.length)
    throw new Fault(say("damage.setting", { problem: problems[0].replace(/\.$/, "") }));
  return settings;
}

/** @param {any[]} used @param {Settings} settings */
export const isUsed = (used, settings) =>
  mapPlans(settings).every(
    ({ algorithm }, run) =>
      Number.isFinite(used[run]?.[reachName(algorithm)]) && isText(used[run].method),
  );

/** @param {any} scene @param {OwnData[]} tables @returns {Scene} */
function readScene(
  {
    caption,
    notes,
    settings: given,
    table,
    about,
    start,
    camera,
    code,
    step,
    origin,
    used,
    maps,
    curve,
    point,
    map,
    address,
    groups = [],
  },
  tables,
) {
  expect(given && typeof given === "object", "damage.settings");
  const settings = readSettings(standardSettings(), migrateSettings({ v: 1, ...given }));
  expect(!settings.src && !settings.recording, "damage.settings");
  const own = settings.data === OWN_DATA ? tables[table] : null;
  expect(own !== undefined, "damage.data");
  const size = own ? own.points * settings.dims : maps?.[0]?.positions?.length;
  /** @param {unknown} list */
  const isMap = (list) =>
    listOf(list, Number.isFinite) && list.length === size && size % settings.dims === 0;
  const runs = mapPlans(settings).length;
  expect(
    listOf(maps, (map) => isMap(map?.positions) && Number.isFinite(map.kl ?? 0)),
    "damage.map",
  );
  expect(used.length === runs && maps.length === runs + Number(settings.baseline), "damage.count");
  expect(isUsed(used, settings), "damage.map");
  expect(Number.isInteger(step) && step >= 0 && ORIGINS.includes(origin), "damage.step");
  expect(
    listOf(curve, (row) => listOf(row, (x) => Number.isFinite(x ?? 0))),
    "damage.curve",
  );
  expect(settings.init !== "given" || isMap(start), "damage.start");
  expect(
    ["zoom", "x", "y", "yaw", "pitch"].every((key) => Number.isFinite(camera?.[key])),
    "damage.camera",
  );
  expect(
    isText(caption) && isText(notes) && Object.values(code ?? {}).every(isText),
    "damage.text",
  );
  const points = size / settings.dims;
  expect(
    Number.isInteger(point) &&
      point >= -1 &&
      point < points &&
      Number.isInteger(map) &&
      map in maps,
    "damage.point",
  );
  const isRow = (/** @type {number} */ row) => Number.isInteger(row) && row >= 0 && row < points;
  /** @type {NonNullable<Scene["groups"]>} */
  const named = groups.map((/** @type {any} */ { name, rows }) => {
    expect(isText(name) && listOf(rows, isRow), "damage.labels");
    return { name, rows: Int32Array.from(rows) };
  });
  const states = maps.map(({ positions, kl }) => ({
    positions: Float32Array.from(positions),
    loss: kl ?? null,
  }));
  const known = own
    ? { ...own, dimensions: own.dimensions ?? own.features.length / points }
    : { points, dimensions: Number(about.dimensions), columns: readColumns(about.columns, points) };
  const frame = {
    settings,
    own,
    given:
      settings.init === "given" ? { values: Float32Array.from(start), dims: settings.dims } : null,
    edits: NO_EDITS,
    unrunCode: code ?? undefined,
    data: { ...known, isPartial: true },
    step,
    origin,
    used,
    maps: states,
  };
  return {
    caption,
    notes,
    camera,
    point,
    map,
    address,
    ...(named.length && { groups: named }),
    frame,
    curve: curve.map(([step, ...losses]) => ({ step, losses })),
  };
}

/** All of a file's scenes, or an error that says what is wrong with it. @param {any} file its content @param {string} name @returns {Scene[]} */
export function unpackScenes(file, name) {
  if (file?.format !== FORMAT) throw new Error(say("scenes.other_file", { name }));
  if (file.version > VERSION)
    throw new Error(say("scenes.newer_file", { name, version: String(file.version) }));
  let place = say("damage.file");
  try {
    expect(
      [1, VERSION].includes(file.version) &&
        Array.isArray(file.tables) &&
        listOf(file.scenes, Boolean),
      "damage.scenes",
    );
    const tables = file.tables.map(readTable);
    return file.scenes.map((/** @type {unknown} */ scene, /** @type {number} */ index) => {
      place = say("damage.scene", { number: index + 1 });
      return readScene(file.version === 1 ? fromVersion1(scene) : scene, tables);
    });
  } catch (error) {
    throw damage(error, name, place);
  }
}

/** @param {string} text @param {string} name */
export function parseScenes(text, name) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error(say("scenes.not_json", { name }));
  }
  return unpackScenes(file, name).map(({ address: _, ...scene }) => scene);
}
