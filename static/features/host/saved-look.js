/** A recording opens in the look that it was saved in, unless the page that shows it has chosen. */
import { computed, untracked } from "@preact/signals-core";
import { changedNames, pick } from "../../model/settings.js";

/** @type {import("#settings").SettingName[]} */
const NAMES = ["look", "controls"];

/**
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 * @param {HTMLElement} element
 */
export function followSavedLook(lab, scope, element) {
  const { frame } = lab.state;
  const address = computed(() => frame.value?.settings.recording);
  /** @param {string} name */
  const isChosen = (name) =>
    lab.kind.peek() === "frame"
      ? new URLSearchParams(location.hash.slice(1)).has(name)
      : element.hasAttribute(name);
  scope.watch(() => {
    const saved = address.value && frame.peek()?.settings;
    if (!saved || NAMES.some(isChosen)) return;
    // One that was saved from the whole page has no look of its own.
    const hasLook = saved.look !== "demo" || changedNames(saved, NAMES).length > 0;
    if (hasLook) untracked(() => lab.set(pick(saved, NAMES)));
  });
}
