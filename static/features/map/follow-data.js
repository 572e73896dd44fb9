/** What the page does when other data comes on screen. */
import { computed } from "@preact/signals-core";
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { GROUP_COLUMN } from "../../model/groups.js";
import { FLIP, NO_COLOR } from "../../model/labels.js";
import { REGION_COLUMN } from "../../model/regions.js";
import { fetchPictures, galleryPictures } from "../../session/playback/recording-files.js";
import { followVersions } from "./carry-additions.js";
import { followRegions } from "./regions.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/** @param {string} name of a gallery set */
export async function bringPictures(name) {
  const pictures = await fetchPictures(name);
  const known = galleryPictures.peek();
  if (pictures && !known[name]) galleryPictures.value = { ...known, [name]: pictures };
}

/**
 * @param {Lab} lab
 * @param {Scope} scope
 */
export function followData(lab, scope) {
  const { state } = lab;

  followVersions(lab, scope);
  followRegions(lab, scope);

  // A scene or a figure of a gallery set is small because it leaves the pictures out.
  const lacksPictures = computed(() => {
    const name = state.frame.value?.settings.data ?? "";
    return DATA_SETS[name]?.drawn_as === "pictures" && !state.pictures.value ? name : "";
  });
  scope.watch(() => {
    const name = lacksPictures.value;
    if (name) bringPictures(name);
  });

  const unknownColor = computed(() => {
    const name = state.shown.value.color.replace(FLIP, "");
    const data = state.data.value;
    if (!data || data.isPartial || ["", NO_COLOR, GROUP_COLUMN, REGION_COLUMN].includes(name))
      return "";
    const isKnown = state.column.value?.name === name || data.featureNames?.includes(name);
    return isKnown ? "" : name;
  });
  scope.watch(() => {
    const name = unknownColor.value;
    if (name) queueMicrotask(() => lab.addNotice(say("files.no_column", { name })));
  });
}
