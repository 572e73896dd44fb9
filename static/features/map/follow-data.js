/** What the page does when other data comes on screen. */
import { computed } from "@preact/signals-core";
import { say } from "../../locales/say.js";
import { areVersions } from "../../model/data-keys.js";
import { GROUP_COLUMN } from "../../model/groups.js";
import { FLIP, NO_COLOR } from "../../model/labels.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/**
 * @param {Lab} lab
 * @param {Scope} scope
 */
export function followData(lab, scope) {
  const { state, view } = lab;

  // A file that was corrected and opened again keeps its groups.
  scope.watch(() => {
    const key = state.groupsKey.value;
    const all = view.groups.value;
    if (!key.includes(" ") || key in all) return;
    const earlier = Object.keys(all).findLast(
      (other) => all[other].length && areVersions(key, other),
    );
    if (earlier) view.groups.value = { ...all, [key]: all[earlier] };
  });

  const unknownColor = computed(() => {
    const name = state.shown.value.color.replace(FLIP, "");
    const data = state.data.value;
    if (!data || data.isPartial || ["", NO_COLOR, GROUP_COLUMN].includes(name)) return "";
    const isKnown = state.column.value?.name === name || data.featureNames?.includes(name);
    return isKnown ? "" : name;
  });
  scope.watch(() => {
    const name = unknownColor.value;
    if (name) queueMicrotask(() => lab.notify(say("files.no_column", { name })));
  });
}
