/** The views, under the question that each group of them answers. */
import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../locales/say.js";
import { inputOf } from "../ui/format.js";
import { reducedMotion } from "../ui/preferences.js";

/** @import { Component } from "../features/shared/component.js" */

/** Values of the `panel` setting. */
const GROUPS = {
  data: [""],
  how: ["step", "inspect", "matrices", "springs", "break", "python"],
  trust: ["trust", "sweep", "compare"],
  explore: ["explore", "advanced"],
};

/** These have no tab of their own. @type {Record<string, string>} */
const WITHIN = { cells: "springs", timeline: "trust", unroll: "" };

/** @type {Component} */
export function tabs(lab) {
  const panel = computed(() => {
    const { panel: name } = lab.state.settings.value;
    return WITHIN[name] ?? name;
  });
  /** Each group opens where it was left. @type {Map<string, string>} */
  const lastOpen = new Map();

  /**
   * @param {string} text
   * @param {boolean} isOpen
   * @param {string} opens
   */
  function tab(text, isOpen, opens) {
    /** @param {Event} event */
    function open(event) {
      const bar = /** @type {Element} */ (inputOf(event).closest(".tabs"));
      lab.set({ panel: opens });
      // On a phone the panel opens below the fold, where nobody would see it.
      if (lab.mode === "page" && bar.getBoundingClientRect().bottom > 0.7 * innerHeight)
        bar.scrollIntoView({ behavior: reducedMotion.matches ? "instant" : "smooth" });
    }
    return html`<button type="button" aria-expanded=${isOpen} aria-controls="panel" @click=${open}>${text}</button>`;
  }

  return () => {
    const groups = Object.entries(GROUPS);
    const [current, views] = groups.find(([, names]) => names.includes(panel.value)) ?? groups[0];
    lastOpen.set(current, panel.value);
    return html`<div class="groups" role="group" aria-label=${say("panel.views")}>
        ${groups.map(([group, names]) => tab(say(`group.${group}`), group === current, lastOpen.get(group) ?? names[0]))}</div>
      ${views.length > 1 ? html`<div class="views" role="group" aria-label=${say(`group.${current}`)}>${views.map((name) => tab(say(`panel.${name}`), name === panel.value, name))}</div>` : nothing}`;
  };
}
