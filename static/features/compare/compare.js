/** Several maps of the same data, in step. */
import { html, nothing } from "lit-html";
import { METHODS } from "#catalogue";
import { ofMethod, say } from "../../locales/say.js";
import { uses } from "../../model/methods.js";
import { applyChanges, MAX_MAPS, parseCompare } from "../../model/settings.js";
import { button, checkbox, settingControl, toggle } from "../../ui/controls.js";
import { inputOf } from "../../ui/format.js";
import { scoreMeanings } from "../shared/scores.js";
import { settingText } from "../shared/wording.js";

/** @import { Component } from "../../ui/component.js" */

/** The values to start with, by the setting that varies. */
const WAYS = {
  algorithm: String(Object.keys(METHODS)),
  perplexity: "2,5,30,50",
  n_neighbors: "3,15,50",
  min_dist: "0,0.1,0.5,1",
  seed: "1,2,3",
  kernel: "student,gaussian",
  tail: "0.5,1,2,100",
  held_exaggeration: "1,4,30",
  steps: "10,30,120,500",
  init: "random,pca,spectral",
};
/** Without these the maps would be alike. They last as long as the comparison. @type {Record<string, Record<string, string>>} */
const NEEDS = { seed: { init: "random" }, tail: { kernel: "student" } };

/** @type {Component} */
export default function compare(lab) {
  const { state } = lab;
  /** @param {string} name @param {string} values */
  function vary(name, values) {
    const [before, compare] = [state.settings.peek(), `${name}:${values}`];
    if (applyChanges(before, { compare }).problems.length) return lab.set({ compare }); // Says why not.
    const needs = NEEDS[name] ?? {};
    lab.setAndRun({ compare }, { override: { values: needs, until: "compare" } });
    for (const [needed, value] of Object.entries(needs)) {
      if (before[needed] !== value)
        lab.notify(say("compare.lent", { setting: settingText(needed, value) }));
    }
  }
  return () => {
    const settings = state.settings.value;
    const current = parseCompare(settings.compare);
    /** @param {Event} event */
    const onValues = (event) => {
      const values = inputOf(event)
        .value.split(/[\s,;]+/)
        .filter(Boolean);
      if (current) vary(current.name, values.join(","));
    };
    return html`<p class="small soft">${say("compare.intro", { most: MAX_MAPS })}</p>
      <div class="choices" role="group" aria-label=${say("compare.ways")}>
        ${Object.entries(WAYS)
          .filter(([name]) => uses({ ...settings, compare: "" }, name))
          .map(([name, values]) =>
            toggle(say(`compare.way.${name}`), current?.name === name, (isOn) =>
              isOn ? vary(name, values) : lab.setAndRun({ compare: "" }),
            ),
          )}</div>
      ${current ? html`<label class="field"><span>${say("compare.values")}</span><input class="stretch" type="text" .value=${current.values.join(", ")} @change=${onValues}></label>` : nothing}
      ${checkbox(say("setting.baseline"), settings.baseline, (baseline) => lab.setAndRun({ baseline }))}
      ${current ? settingControl(lab, "align") : nothing}
      <p class="small">${current && current.name in WAYS ? say(ofMethod(`compare.note.${current.name}`, settings.algorithm)) : nothing}</p>
      ${
        state.mapCount.value > 1
          ? html`<div class="row">${button(say("compare.one"), () => lab.setAndRun({ compare: "", baseline: false }))}</div>
        <p class="small soft">${say("compare.choose")}</p>
        ${scoreMeanings()}`
          : nothing
      }`;
  };
}
