/** Fetches recordings: those that the build made, and authors' own. */

import { signal } from "@preact/signals-core";
import { RECORDINGS } from "#assets";
import { DATA_SETS, LIMITS } from "#catalogue";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { readRecording } from "../../formats/recording-file.js";
import { say } from "../../locales/say.js";
import { headOf } from "../../model/history.js";
import { reachOf } from "../../model/methods.js";
import { defaultsFor, lastStep, parseCompare, runKey, SLIDERS } from "../../model/settings.js";
import { capped, sweepValues } from "../../model/sweep-values.js";

/** @import { Recording } from "../../model/recipe.js" */
/** @import { Settings } from "../../model/settings.js" */
/** @import { Opening } from "../state.js" */

/**
 * The first slider's value for each map, if the sweep of the set's own run has them all.
 * @param {Settings} settings
 */
export function inSweep(settings) {
  const { data, align } = settings;
  const reach = reachOf(settings);
  const compare = parseCompare(settings.compare);
  if (compare && (compare.name !== reach || !align)) return undefined;
  const usual = defaultsFor(data)[reach];
  const path = RECORDINGS[runKey({ ...settings, compare: "", [reach]: usual })]?.keys;
  if (!path) return undefined;
  const [points] = DATA_SETS[data].shape;
  const values = (compare?.values ?? [settings[reach]]).map((value) =>
    capped(Number(value), points),
  );
  const recorded = [usual, ...sweepValues(points)];
  return values.every((value) => recorded.includes(value)) ? { path, values } : undefined;
}

/**
 * The path of the site's smallest recording that would open a run.
 * @param {Settings} settings
 * @param {Opening} opening
 */
export function builtInPath(settings, { step, needsPython, takesResult }) {
  if (needsPython) return undefined;
  const { result, keys } = RECORDINGS[runKey(settings)] ?? {};
  // A link that names a step gets its very bits, which key frames have only at their ends.
  const takesKeys = !step || step === lastStep(settings);
  if (!takesResult) return takesKeys ? keys : undefined;
  // Only a run's own file has the sweep that its slider goes through.
  const slides = settings.controls.includes(SLIDERS) && !settings.panel;
  return (slides && keys) || result || keys || inSweep(settings)?.path;
}

/**
 * Gives nothing if it can't be had, as Python can still make the run.
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<Recording | undefined>}
 */
export async function fetchBuiltIn(path, signal) {
  try {
    const file = await fetchBlob(assetUrl(path), "", signal);
    const { frames, sweep, views } = await readRecording(file, path);
    headOf({ frames }).recorded = { as: "exact", views };
    return { frames, sweep, isBuiltIn: true };
  } catch {
    return undefined;
  }
}

/** @type {Map<string, Promise<import("#protocol").Pictures | undefined>>} */
const pictures = new Map();

/** A gallery set's, from the recording of its run. All labs on a page share them. @param {string} name */
export function fetchPictures(name) {
  const path = builtInPath(defaultsFor(name), {});
  if (path && !pictures.has(name))
    pictures.set(
      name,
      fetchBuiltIn(path).then((recording) => recording?.frames[0].data.pictures),
    );
  return pictures.get(name) ?? Promise.resolve(undefined);
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal]
 */
export async function fetchAuthors(address, signal) {
  const file = await fetchBlob(address, say("download.the_recording"), signal, LIMITS.fileBytes);
  return readRecording(file, say("recording.the_file"));
}

/**
 * Those that have come, by their set's name. All the elements of a page share them.
 * @type {import("@preact/signals-core").Signal<Record<string, import("#protocol").Pictures>>}
 */
export const galleryPictures = signal({});
