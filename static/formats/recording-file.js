/** A run from its file: a scene, and the way that led to it. docs/formats.md describes it. */
import * as v from "valibot";
import { LIMITS } from "#catalogue";
import { readWhole } from "../engine/assets.js";
import { say } from "../locales/say.js";
import { NO_EDITS } from "../model/recipe.js";
import { LIVE_NAMES, pick } from "../model/settings.js";
import { between, unpackMaps } from "./packed-maps.js";
import {
  Input,
  isForRuns,
  Origin,
  readInput,
  readSettings,
  Used,
  unpackScenes,
} from "./scene-file.js";
import {
  Coordinates,
  Count,
  checked,
  damage,
  expect,
  isCoordinate,
  Loss,
  Numbers,
  Rows,
  Texts,
} from "./schema.js";

/** @import { Data, Frame, Recorded, Recording } from "../model/recipe.js" */
/** @import { Scene } from "./scene-file.js" */

export const FORMAT = "tsne-lab-recording";
export const VERSION = 2;
export const RECORDING_ENDING = ".tsne";
/** By a picture's channels: ink keeps 16 shades, and each colour 52. @type {Record<number, number>} */
export const SHADE = { 1: 17, 3: 5 };

const Boxes = v.array(Coordinates);
const Losses = v.array(Loss);
const RunState = v.object({
  step: Count,
  settings: v.record(v.string(), v.unknown()),
  origin: Origin,
  used: Used,
});
const Header = v.object({
  exact: v.array(v.object({ step: Count, kls: Losses })),
  keys: v.array(v.object({ step: Count, boxes: Boxes })),
  changes: v.array(RunState),
  ladder: v.array(v.object({ ...RunState.entries, kls: Losses, boxes: Boxes })),
  pictureArea: Count,
  pictureChannels: v.optional(v.picklist([1, 3]), 1),
  input: v.optional(Input),
  alike: v.optional(Rows),
  features: v.optional(Numbers),
  featureNames: v.optional(Texts, []),
});
/** @typedef {v.InferOutput<typeof Header>} Header */

const PARTS = {
  exact: "damage.map",
  keys: "damage.map",
  ladder: "damage.map",
  changes: "damage.step",
  pictureArea: "damage.data",
  input: "damage.data",
  alike: "damage.data",
  features: "damage.data",
  featureNames: "damage.names",
};

/**
 * @param {string} name
 * @param {Record<string, unknown>} asked
 * @param {number} map
 */
export const viewKey = (name, { point }, map) => `${name} ${map} ${point ?? ""}`;

/** @param {Frame} frame */
export const positionsOf = ({ maps }) => maps.map(({ positions }) => positions);

/**
 * What a recording adds to its scene's knowledge of the data.
 * @param {Header} header
 * @param {Data} known
 * @param {Uint8Array} pictures
 * @returns {Data}
 */
function readData(
  { input, alike, features, featureNames, pictureArea, pictureChannels: channels },
  known,
  pictures,
) {
  const data = { ...known };
  const side = Math.sqrt(pictureArea / channels);
  expect(Number.isInteger(side), "damage.data");
  if (side) data.pictures = { values: pictures.map((x) => x * SHADE[channels]), side, channels };
  if (alike) {
    const { points } = data;
    expect(alike.length % points === 0 && alike.every((row) => row < points), "damage.data");
    data.alike = Int32Array.from(alike);
  }
  if (features) {
    expect(features.length === data.points * featureNames.length, "damage.data");
    Object.assign(data, {
      features: Float64Array.from(features),
      featureNames,
    });
  }
  if (input) data.input = readInput(input, data.points);
  return data;
}

/**
 * A frame for each step of the curve. Those between key frames are made when they are first shown.
 * @param {Scene} scene
 * @param {{ step: number, kls?: (number | null)[], maps: Float32Array[] }[]} kept
 * @param {Frame[]} changes
 * @returns {Frame[]}
 */
function framesOf({ frame: last, curve }, kept, changes) {
  const marks = [...kept, { step: last.step, maps: positionsOf(last) }];
  expect(
    marks.every(({ step }, i) => !i || step > marks[i - 1].step),
    "damage.step",
  );
  expect(
    curve.every(
      ({ step, losses }, i) =>
        losses.length === last.maps.length && (!i || step > curve[i - 1].step),
    ),
    "damage.curve",
  );
  const passed = curve.filter(({ step }) => step >= marks[0].step && step < last.step);
  return passed.map(({ step, losses }) => {
    const next = marks.findIndex((mark) => mark.step > step);
    const from = marks[next - 1];
    const to = marks[next];
    const exactLosses = from.step === step && kept[next - 1].kls;
    const maps = (exactLosses || losses).map((loss, map) => {
      let made = from.step === step ? from.maps[map] : undefined;
      const share = (step - from.step) / (to.step - from.step);
      return {
        loss,
        get positions() {
          made ??= between(from.maps[map], to.maps[map], share, last.settings.dims);
          return made;
        },
      };
    });
    const state = changes.findLast((change) => change.step <= step) ?? last;
    return { ...state, step, maps, recorded: { as: exactLosses ? "exact" : "key frames" } };
  });
}

/**
 * @param {Header} header
 * @param {Uint8Array} body
 * @param {Scene} scene
 * @returns {Recording}
 */
function readRun(header, body, scene) {
  const { maps, settings, data } = scene.frame;
  const count = maps.length;
  const size = maps[0].positions.length;
  const { exact, keys, ladder, changes } = header;
  const frameBytes = 4 * count * size;
  const mapBytes = (exact.length + keys.length + ladder.length) * frameBytes;
  expect(body.length === mapBytes + header.pictureArea * data.points, "damage.count");
  /** @param {number[]} box */
  const isBox = (box) => box.length === settings.dims + 1 && box[settings.dims] > 0;
  expect(
    [...keys, ...ladder].every(({ boxes }) => boxes.length === count && boxes.every(isBox)),
    "damage.map",
  );
  expect(
    [...exact, ...ladder].every(({ kls }) => kls.length === count),
    "damage.curve",
  );

  let read = 0;
  /**
   * Each row with its maps, from the next part of the body.
   * @template {{ step: number, boxes?: number[][] }} Row
   * @param {Row[]} rows
   */
  function withMaps(rows) {
    const bytes = body.subarray(read, read + rows.length * frameBytes);
    read += bytes.length;
    const boxes = rows[0]?.boxes && rows.map((row) => row.boxes ?? []);
    const series = unpackMaps(bytes, count, size, boxes);
    expect(
      series.flat().every((positions) => positions.every(isCoordinate)),
      "damage.map",
    );
    return rows.map((row, i) => ({ ...row, maps: series[i] }));
  }
  // A recording never brings code.
  const unrunCode = scene.frame.unrunCode && NO_EDITS;
  const known = readData(header, data, body.subarray(mapBytes));
  const last = {
    ...scene.frame,
    unrunCode,
    own: scene.frame.own && { ...scene.frame.own, pictures: known.pictures },
    data: known,
    recorded: /** @type {Recorded} */ ({ as: "exact" }),
  };
  /**
   * @param {v.InferOutput<typeof RunState>} state
   * @returns {Frame}
   */
  function inState({ step, settings: live, origin, used }) {
    expect(isForRuns(used, settings), "damage.map");
    return {
      ...last,
      step,
      settings: readSettings(settings, pick(live, LIVE_NAMES)),
      origin,
      used,
    };
  }
  const before = framesOf(
    { ...scene, frame: last },
    [...withMaps(exact), ...withMaps(keys)],
    changes.map(inState),
  );
  const sweep = withMaps(ladder).map((result) => ({
    ...inState(result),
    maps: result.maps.map((positions, map) => ({
      positions,
      loss: result.kls[map],
    })),
    recorded: /** @type {Recorded} */ ({ as: "sweep" }),
  }));
  const { camera, regions, sentences } = scene;
  return { frames: [...before, last], sweep, camera, regions, sentences };
}

/**
 * A file's run, or an error that says what is wrong with it.
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<Recording & Pick<Recorded, "views">>}
 */
export async function readRecording(file, name) {
  let header;
  let body;
  try {
    const stream = file.stream().pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await (await readWhole(stream, LIMITS.fileBytes)).arrayBuffer());
    const split = bytes.indexOf(10);
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)));
    body = bytes.subarray(split + 1);
  } catch (error) {
    if (error instanceof RangeError)
      throw new Error(say("recording.too_large", { name, limit: LIMITS.fileBytes / 1e6 }));
  }
  if (header?.format !== FORMAT || !body) throw new Error(say("recording.other_file", { name }));
  if (header.version > VERSION)
    throw new Error(say("recording.newer_file", { name, version: String(header.version) }));
  const [scene] = unpackScenes(header.result, name);
  try {
    return { ...readRun(checked(Header, header, PARTS), body, scene), views: header.views };
  } catch (error) {
    throw damage(error, name, say("damage.file"));
  }
}
