/** The runs that the build recorded. */
import { RECORDINGS } from "#assets";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { runKey } from "../state/settings.js";
import { decodeRecording } from "./recording-format.js";

/** @import { Recipe } from "../state/recipe.js" */
/** @import { Settings } from "../state/settings.js" */

/** @param {Settings} settings @param {boolean} takesResult whether the last frame alone will do */
export function isRecorded(settings, takesResult) {
  const listed = RECORDINGS[runKey(settings)];
  return !!listed && (listed.fromStart || takesResult);
}

/** Nothing if it can't be had, as Python can still make the run. @param {Recipe} recipe @param {AbortSignal} [signal] */
export const findRecording = (recipe, signal) =>
  fetchBlob(assetUrl(RECORDINGS[runKey(recipe.settings)].path), "", signal)
    .then((blob) => decodeRecording(blob, recipe))
    .catch(() => undefined);
