/** The way that a click's points take, as a few rough maps. It is only seen in passing. */
import * as v from "valibot";
import { areEqual } from "../model/equal.js";
import { differ, LIVE_NAMES, pick } from "../model/settings.js";
import { fromBase64, toBase64 } from "./base64.js";
import { keyFrames } from "./key-frames.js";
import { boxOf, intoBox, outOfBox } from "./packed-maps.js";
import { isForRuns, readSettings, Used } from "./scene-file.js";
import { Coordinates, Count, checked, expect } from "./schema.js";

/** @import { Frame } from "../model/recipe.js" */

/** A map's side is rounded to this many units, so that a coordinate is one byte. */
const UNITS = 254;
const MOST_KEYS = 24;
const FEWEST_KEYS = 4;
/** A large map gets fewer keys, so that they hold about this many numbers. */
const MOST_VALUES = 100_000;

const Key = v.object({
  step: Count,
  settings: v.record(v.string(), v.unknown()),
  used: v.optional(Used),
  maps: v.array(v.object({ box: Coordinates, positions: v.pipe(v.string(), v.base64()) })),
});

/**
 * The frames that stand for a stretch of a run. Its last is the click's own, and is left out.
 * @param {readonly Frame[]} frames
 */
export function wayThrough(frames) {
  if (frames.length < 2) return undefined;
  const { maps } = frames[0];
  const affordable = MOST_VALUES / (maps.length * maps[0].positions.length);
  const most = Math.max(FEWEST_KEYS, Math.min(MOST_KEYS, affordable));
  return [frames[0], ...keyFrames(frames, most)];
}

/**
 * @param {Frame[]} way
 * @param {Frame} end
 */
export function packWay(way, end) {
  const { dims } = end.settings;
  /** @param {Frame["maps"][number]} map */
  function packMap({ positions }) {
    const box = boxOf(positions, dims, UNITS);
    const bytes = Int8Array.from(intoBox(positions, box), Math.round);
    return { box, positions: toBase64(new Uint8Array(bytes.buffer)) };
  }
  return way.map(({ step, settings, used, maps }) => ({
    step,
    settings: pick(
      settings,
      LIVE_NAMES.filter((name) => differ(settings, end.settings, [name])),
    ),
    ...(!areEqual(used, end.used) && { used }),
    maps: maps.map(packMap),
  }));
}

/**
 * @param {unknown[]} stored
 * @param {Frame} end
 * @returns {Frame[]}
 */
export function unpackWay(stored, end) {
  const keys = stored.map((key) => checked(Key, key, { maps: "damage.map", step: "damage.step" }));
  /** @param {v.InferOutput<typeof Key>["maps"][number]} map */
  function unpackMap({ box, positions }) {
    const { dims } = end.settings;
    const units = Float32Array.from(new Int8Array(fromBase64(positions).buffer));
    const isBox = box.length === dims + 1 && box[dims] > 0;
    expect(isBox && units.length === end.maps[0].positions.length, "damage.map");
    return { positions: outOfBox(units, box), loss: null };
  }
  return keys.map(({ step, settings, used = end.used, maps }, k) => {
    expect(step < (keys[k + 1] ?? end).step, "damage.step");
    expect(maps.length === end.maps.length && isForRuns(used, end.settings), "damage.map");
    const live = readSettings(end.settings, pick(settings, LIVE_NAMES));
    return { ...end, step, settings: live, used, maps: maps.map(unpackMap) };
  });
}
