/** Every way in which the map on screen departs from the defaults, each with its undo. */
import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { uses } from "../../model/methods.js";
import { NO_EDITS } from "../../model/recipe.js";
import { changedNames, comparedName, ELSEWHERE, RUN_NAMES } from "../../model/settings.js";
import { settingText } from "../shared/wording.js";

/** @import { Component } from "../shared/component.js" */

/** These say which data it is and how it is read, which the data panel and its slider show. @type {import("#settings").SettingName[]} */
const OF_THE_FILE = [
  "src",
  "metadata",
  "reading",
  "positions",
  "prepare",
  "missing",
  "recording",
  "layer",
];
/** @type {import("#settings").SettingName[]} */
const LISTED = [...RUN_NAMES.filter((name) => !OF_THE_FILE.includes(name)), "steps", "labels"];

/**
 * @param {string} text
 * @param {() => void} undo
 */
const chip = (text, undo) =>
  html`<button type="button" aria-label=${say("departure.undo", { text })} title=${say("departure.undo", { text })} @click=${undo}>${text}<span aria-hidden="true">×</span></button>`;

/** @type {Component} */
export function departures(lab) {
  const { frame, shown } = lab.state;
  const edits = computed(() => frame.value?.edits ?? NO_EDITS);
  const isMatrix = computed(() => !!frame.value?.own?.distances);
  return () => {
    const settings = shown.value;
    const names = changedNames(settings, LISTED).filter(
      (name) =>
        uses(settings, name) &&
        settings[name] !== ELSEWHERE &&
        name !== comparedName(settings) &&
        !(name === "metric" && isMatrix.value),
    );
    const chips = [
      ...Object.keys(edits.value).map((name) => {
        const { [name]: _, ...others } = edits.value;
        return chip(say("departure.edit", { formula: say(`formula.${name}`) }), () =>
          lab.applyEdits(others),
        );
      }),
      ...names.map((name) =>
        chip(settingText(name, settings[name]), () => lab.set({ [name]: null })),
      ),
    ];
    return chips.length
      ? html`<div class="departures" role="group" aria-label=${say("departure.group")}>${chips}</div>`
      : nothing;
  };
}
