/** Scenes from their file, which docs/formats.md describes. `pack-scenes.js` writes it. */

import * as v from "valibot";
import { DATA_SETS } from "#catalogue";
import { say } from "../locales/say.js";
import { reachName } from "../model/methods.js";
import { dataOf, NO_EDITS, ORIGINS } from "../model/recipe.js";
import {
  applyChanges,
  ELSEWHERE,
  mapPlans,
  OWN_DATA,
  standardSettings,
} from "../model/settings.js";
import { formerLayout, migrateSettings } from "./migrate-settings.js";
import { Groups, Sentences } from "./scene-additions.js";
import { About, readTable } from "./scene-table.js";
import {
  Coordinates,
  Count,
  checked,
  damage,
  expect,
  Fault,
  Finite,
  Loss,
  Numbers,
  Rows,
  Texts,
} from "./schema.js";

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
 * @property {import("../model/sentences.js").Sentence[]} [sentences]
 * @property {import("../model/regions.js").Level[]} [regions]
 * @property {Scene[]} [clicks] the slide that each gives. Theirs have no clicks
 * @property {Frame[]} [way] a click's key frames, which lead to its `frame`
 * @property {Record<string, { caption: string, notes: string }>} [translations] by language
 */

export const FORMAT = "tsne-lab-scenes";
export const VERSION = 4;

export const Origin = v.picklist(ORIGINS);
const Links = v.object({ point: Count, count: Finite, neighbors: Rows, shares: Numbers });
export const Used = v.array(v.looseObject({ method: v.string(), links: v.optional(Links) }));
export const Input = v.object({
  positions: Coordinates,
  dims: v.picklist([2, 3]),
  plain: v.boolean(),
  unit: Finite,
  corner: v.array(Numbers),
});

const StoredScene = v.object({
  caption: v.string(),
  notes: v.string(),
  settings: v.record(v.string(), v.unknown()),
  table: v.nullish(Count),
  about: v.nullish(About),
  input: v.optional(Input),
  start: v.nullish(Coordinates),
  code: v.nullish(v.record(v.string(), v.string())),
  step: Count,
  origin: Origin,
  used: Used,
  maps: v.pipe(v.array(v.object({ positions: Coordinates, kl: Loss })), v.nonEmpty()),
  curve: v.pipe(v.array(v.tupleWithRest([Count], Loss)), v.nonEmpty()),
  camera: v.object({ zoom: Finite, x: Finite, y: Finite, yaw: Finite, pitch: Finite }),
  point: v.union([v.literal(-1), Count]),
  map: Count,
  groups: v.optional(Groups, []),
  sentences: v.optional(Sentences, []),
  regions: v.optional(v.array(v.object({ names: Texts, of: Rows, typical: v.optional(Rows) })), []),
});

const PARTS = {
  caption: "damage.text",
  notes: "damage.text",
  code: "damage.text",
  settings: "damage.settings",
  table: "damage.data",
  about: "damage.labels",
  input: "damage.data",
  groups: "damage.labels",
  sentences: "damage.labels",
  regions: "damage.labels",
  start: "damage.start",
  step: "damage.step",
  origin: "damage.step",
  used: "damage.map",
  maps: "damage.map",
  curve: "damage.curve",
  camera: "damage.camera",
  point: "damage.point",
  map: "damage.point",
};

const StoredFile = v.object({
  version: v.picklist([1, 2, 3, VERSION]),
  tables: v.array(v.unknown()),
  scenes: v.pipe(v.array(v.unknown()), v.nonEmpty()),
});

/**
 * Whether a JSON file is one of these, and not a table. An editor may have moved its first key to the end.
 * @param {File} file
 */
export async function isSceneFile(file) {
  const ends = await new Blob([file.slice(0, 1000), file.slice(-1000)]).text();
  return ends.includes(`"${FORMAT}"`);
}

/**
 * @param {v.InferOutput<typeof Input>} input
 * @param {number} points
 */
export function readInput(input, points) {
  expect(input.positions.length === points * input.dims, "damage.data");
  return { ...input, positions: Float32Array.from(input.positions) };
}

/**
 * Version 1 had no notes, and no chosen point or map, and only version 1's settings.
 * @param {any} scene
 */
const fromVersion1 = (scene) => ({
  ...scene,
  notes: "",
  point: -1,
  map: 0,
  code: Object.keys(scene.code).length ? scene.code : null,
});

/**
 * @param {Settings} base
 * @param {Record<string, unknown>} given
 */
export function readSettings(base, given) {
  const { settings, problems } = applyChanges(base, given);
  if (problems.length)
    throw new Fault(say("damage.setting", { problem: problems[0].replace(/\.$/, "") }));
  return settings;
}

/**
 * Whether there is a record for each run, with the value that its first slider took.
 * @param {v.InferOutput<typeof Used>} used
 * @param {Settings} settings
 */
export function isForRuns(used, settings) {
  const plans = mapPlans(settings);
  return (
    used.length === plans.length &&
    plans.every(
      ({ algorithm }, run) =>
        algorithm === ELSEWHERE || Number.isFinite(used[run][reachName(algorithm)]),
    )
  );
}

/**
 * @param {v.InferOutput<typeof StoredScene>} stored
 * @param {OwnData[]} tables
 * @returns {Frame}
 */
function readFrame(stored, tables) {
  const { table, about, input, start, code, step, origin, used, maps } = stored;
  /** @type {Record<string, unknown>} */
  const given = { v: 1, ...stored.settings };
  // Slides have always had solid data beside its map, and no other of the user's own.
  const isAsToday = given.data === OWN_DATA || DATA_SETS[String(given.data)]?.shape[1] === 3;
  const settings = readSettings(standardSettings(), {
    ...(!isAsToday && formerLayout(given)),
    ...migrateSettings(given),
  });
  expect(!settings.src && !settings.recording, "damage.settings");
  const { dims } = settings;
  const own = settings.data === OWN_DATA ? tables[table ?? -1] : null;
  const points = own?.points ?? maps[0].positions.length / dims;
  /** @param {number[]} positions */
  const isMap = (positions) =>
    points >= 1 && points % 1 === 0 && positions.length === points * dims;
  expect(
    maps.every(({ positions }) => isMap(positions)),
    "damage.map",
  );
  expect(maps.length === mapPlans(settings).length + Number(settings.baseline), "damage.count");
  expect(isForRuns(used, settings), "damage.map");
  const hasStart = settings.init === "given";
  expect(!hasStart || isMap(start ?? []), "damage.start");
  const known = own ? dataOf(own) : about && { points, ...about };
  expect(known && own !== undefined, "damage.data");
  expect(
    known.columns.every(({ values }) => values.length === points),
    "damage.labels",
  );
  return {
    settings,
    own,
    given: hasStart ? { values: Float32Array.from(start ?? []), dims } : null,
    edits: NO_EDITS,
    unrunCode: code ?? undefined,
    data: { ...known, ...(input && { input: readInput(input, points) }), isPartial: true },
    step,
    origin,
    used,
    maps: maps.map(({ positions, kl }) => ({ positions: Float32Array.from(positions), loss: kl })),
  };
}

/**
 * @param {unknown} given
 * @param {OwnData[]} tables
 * @returns {Scene}
 */
export function unpackScene(given, tables) {
  const stored = checked(StoredScene, given, PARTS);
  const { caption, notes, camera, point, map, groups, sentences } = stored;
  const frame = readFrame(stored, tables);
  const { points } = frame.data;
  expect(point < points && map < frame.maps.length, "damage.point");
  expect(
    [...groups, ...sentences].every(({ rows }) => rows.every((row) => row < points)),
    "damage.labels",
  );
  const regions = stored.regions.map((level) => ({ ...level, of: Int32Array.from(level.of) }));
  expect(
    regions.length !== 1 &&
      regions.every(({ names, of }) => of.length === points && of.every((k) => k < names.length)) &&
      regions.every(({ of, typical = [] }) => typical.every((row, k) => of[row] === k)),
    "damage.labels",
  );
  return {
    caption,
    notes,
    camera,
    point,
    map,
    ...(groups.length && { groups }),
    ...(sentences.length && { sentences }),
    ...(regions.length && { regions }),
    frame,
    curve: stored.curve.map(([step, ...losses]) => ({ step, losses })),
  };
}

/**
 * All of a file's scenes, or an error that says what is wrong with it.
 * @param {any} file its content
 * @param {string} name
 * @param {typeof unpackScene} unpack
 * @returns {Scene[]}
 */
export function unpackScenes(file, name, unpack = unpackScene) {
  if (file?.format !== FORMAT) throw new Error(say("scenes.other_file", { name }));
  if (file.version > VERSION)
    throw new Error(say("scenes.newer_file", { name, version: String(file.version) }));
  let place = say("damage.file");
  try {
    const stored = checked(StoredFile, file, { scenes: "damage.scenes" });
    const hasRegions = file.scenes.some((/** @type {any} */ scene) => scene?.regions?.length);
    const tables = stored.tables.map((table) => readTable(table, hasRegions));
    return stored.scenes.map((scene, index) => {
      place = say("damage.scene", { number: index + 1 });
      return unpack(file.version === 1 ? fromVersion1(scene) : scene, tables);
    });
  } catch (error) {
    throw damage(error, name, place);
  }
}
