/** Several maps of the same data, in step. */

import { html, nothing } from "lit-html";
import { PANELS } from "#panels";
import { ofMethod, say } from "../../locales/say.js";
import {
  applyChanges,
  ELSEWHERE,
  entriesOf,
  MAKERS,
  MAX_MAPS,
  parseCompare,
} from "../../model/settings.js";
import { button, checkbox, toggle } from "../../ui/controls.js";
import { inputOf } from "../../ui/format.js";
import { besideToggle } from "../map/made-elsewhere.js";
import { scoreMeanings } from "../map/scores.js";
import { settingControl } from "../settings/setting-control.js";
import { finePrint } from "../shared/fine-print.js";
import { settingName, settingText } from "../shared/wording.js";

/** @import { Component } from "../shared/component.js" */

/**
 * The ways to compare: one map for each method, and then this method's own presets.
 * @param {string} algorithm
 * @returns {import("#panels").Comparison[]}
 */
const waysOf = (algorithm) => [
  ...(algorithm === ELSEWHERE
    ? []
    : [{ setting: /** @type {const} */ ("algorithm"), values: MAKERS }]),
  ...PANELS[algorithm].comparisons,
];

/** @type {Component} */
export default function compare(lab) {
  const { state } = lab;
  /**
   * @param {string} name
   * @param {string} values
   */
  function vary(name, values) {
    const before = state.settings.peek();
    const compare = `${name}:${values}`;
    const needs = waysOf(state.algorithm.peek()).find((way) => way.setting === name)?.needs ?? {};
    lab.setAndRun({ compare }, { override: { values: needs, until: "compare" } });
    for (const [needed, value] of entriesOf(needs)) {
      if (before[needed] !== value)
        lab.notify(say("compare.overridden", { setting: settingText(needed, value) }));
    }
  }
  return () => {
    const settings = state.settings.value;
    const current = parseCompare(settings.compare);
    const isBeside = settings.compare.includes(ELSEWHERE);
    const ways = waysOf(state.algorithm.value);
    /** @param {Event} event */
    const onValues = (event) => {
      const values = inputOf(event)
        .value.split(/[\s,;]+/)
        .filter(Boolean);
      if (!current) return;
      const faults = values.flatMap(
        (value) => applyChanges(settings, { [current.name]: value }, settingName).problems,
      );
      if (!values.length || values.length > MAX_MAPS)
        lab.notify(say("compare.how_many", { most: MAX_MAPS }));
      else if (faults.length) lab.notify(faults[0]);
      else vary(current.name, values.join(","));
    };
    return html`${finePrint(lab, say("compare.intro", { most: MAX_MAPS }))}
      <div class="choices" role="group" aria-label=${say("compare.ways")}>
        ${besideToggle(lab)}${ways.map(({ setting, values }) =>
          toggle(say(`compare.way.${setting}`), current?.name === setting && !isBeside, (isOn) =>
            isOn ? vary(setting, values.join()) : lab.setAndRun({ compare: "" }),
          ),
        )}</div>
      ${current ? html`<label class="field"><span>${say("compare.values")}</span><input class="stretch" type="text" .value=${current.values.join(", ")} @change=${onValues}></label>` : nothing}
      ${checkbox(say("setting.baseline"), settings.baseline, (baseline) => lab.setAndRun({ baseline }))}
      ${current ? settingControl(lab, "align") : nothing}
      <p class="small">${current && !isBeside && ways.some((way) => way.setting === current.name) ? say(ofMethod(`compare.note.${current.name}`, state.algorithm.value)) : nothing}</p>
      ${
        state.mapCount.value > 1
          ? html`<div class="row">${button(say("compare.one"), () => lab.runChosen({ baseline: false }))}</div>
        ${finePrint(lab, say("compare.choose"))}
        ${lab.has("finePrint") ? scoreMeanings() : nothing}`
          : nothing
      }`;
  };
}
