/** Fetches recordings: those that the build made, and authors' own. */
import { RECORDINGS } from "#assets";
import { LIMITS } from "#catalogue";
import { assetUrl, fetchBlob } from "../engine/assets.js";
import { readRecording } from "../formats/recording-file.js";
import { say } from "../locales/say.js";
import { headOf } from "../model/history.js";
import { lastStep, runKey } from "../model/settings.js";

/** @import { Settings } from "../model/settings.js" */
/** @import { Opening } from "./state.js" */

/** The path of the build's smallest recording that would open a run. A named step gets its very bits. @param {Settings} settings @param {Opening} opening */
export function builtRecording(settings, { step, isExact, takesResult }) {
  const { result, keys } = RECORDINGS[runKey(settings)] ?? {};
  const takesKeys = !isExact && (!step || step === lastStep(settings));
  return (takesResult && result) || (takesKeys ? keys : undefined);
}

/** Nothing if it can't be had, as Python can still make the run. @param {string} path @param {AbortSignal} [signal] */
export async function fetchBuilt(path, signal) {
  try {
    const reel = await readRecording(await fetchBlob(assetUrl(path), "", signal), path);
    headOf(reel).views = reel.views;
    return reel;
  } catch {
    return undefined;
  }
}

/** @param {string} address @param {AbortSignal} [signal] */
export async function fetchAuthors(address, signal) {
  const file = await fetchBlob(address, say("download.the_recording"), signal, LIMITS.fileBytes);
  return readRecording(file, say("recording.the_file"));
}
