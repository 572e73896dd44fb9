/** The side panel at first sight: the data as it is, its sliders, the speed and the seed. */

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { DATA_SETS, RULES } from "#catalogue";
import { say } from "../../locales/say.js";
import { rowNumber } from "../../model/labels.js";
import { comparedName, entriesOf, isStill, lastStep } from "../../model/settings.js";
import { button, select, slider } from "../../ui/controls.js";
import { brief } from "../../ui/format.js";
import { doubtsOfMap } from "../import/doubts.js";
import { inputPlot, inputTitle } from "../map/input-plot.js";
import { besideToggle } from "../map/made-elsewhere.js";
import { settingControl } from "../settings/setting-control.js";
import { newSeed } from "../shared/actions.js";
import { classMark, colorKey, labelColoring } from "../shared/coloring.js";
import { creditLink } from "../shared/credit.js";
import { keptNote } from "../shared/kept-note.js";
import { dataTitle, settingName, settingText } from "../shared/wording.js";

/** @import { Data } from "../../model/recipe.js" */
/** @import { Component } from "../shared/component.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, "max"];

/** @type {Component} */
export function overview(lab, scope) {
  const { state } = lab;
  const coloring = labelColoring(lab);
  const canvas = inputPlot(lab, scope);
  const own = computed(() => state.frame.value?.own);
  /** PCA's picture would give away what a run from a random start is about to find. */
  const showsRows = computed(() => {
    const frame = state.frame.value;
    if (!frame?.data.input || frame.data.input.plain || frame.settings.init !== "random")
      return false;
    return !frame.origin && !state.pictures.value && frame.step < lastStep(state.shown.value);
  });

  /** The first rows, as t-SNE is given them. @param {Data} data */
  function firstRows({ input, points, dimensions }) {
    /**
     * @param {number[]} values
     * @param {number} i
     */
    const row = (
      values,
      i,
    ) => html`<tr ?data-focused=${state.focused.value === i} @pointerenter=${() => hover(i)} @pointerleave=${() => hover(-1)}>
      <th scope="row">${classMark(coloring.value, coloring.value.of?.[i] ?? 0)}${rowNumber(state.data.value, i)}</th>${values.map((value) => html`<td>${(Math.abs(value) < 100 ? value.toFixed(1) : brief(value)).replace("-", "−")}</td>`)}</tr>`;
    const text = say("input.rows", { dimensions, points });
    return html`<figure class="chart grows boxed"><div class="rows"><table class="glimpse"><tbody>${input?.corner.map(row)}</tbody></table></div><figcaption>${text}</figcaption></figure>`;
  }
  /** @param {number} point */
  function hover(point) {
    lab.view.hovered.value = point;
  }

  return () => {
    const settings = state.settings.value;
    const shown = state.shown.value;
    const data = state.data.value;
    const entry = DATA_SETS[shown.data];
    const speeds = SPEEDS.includes(settings.speed) ? SPEEDS : [settings.speed, ...SPEEDS];
    const sliders = entriesOf((shown.data === settings.data && entry?.sliders) || {}).map(
      ([name, { label, low, high }]) =>
        slider({
          label: settingName(label),
          low,
          high: Math.max(high, settings[name]),
          value: settings[name],
          step: RULES[name].whole ? 1 : Math.min(low, 0.1),
          onInput: (value) => lab.set({ [name]: value }),
        }),
    );
    const notes = (data?.notes ?? []).map((note) => say(note));
    const source = own.value?.source;
    return html`<div class="row spread"><h2>${dataTitle(shown, data)}</h2>
        <div class="row">${source ? button(say("overview.columns"), () => lab.review(source)) : nothing}<span class="change-data">${button(say("overview.change"), () => lab.show("gallery"))}</span></div></div>
      ${entry ? html`<p class="small soft">${say(`data.${shown.data}.lesson`)} ${creditLink(lab)}</p>` : nothing}
      ${doubtsOfMap(lab)}
      ${own.value?.positions ? html`<div class="row small">${button(say("trust.question"), () => lab.set({ panel: "trust" }))}${besideToggle(lab)}</div>` : nothing}
      ${own.value && own.value === state.table.value ? keptNote(lab, "table") : nothing}
      ${data && showsRows.value ? firstRows(data) : html`<figure class="chart grows boxed"><div>${canvas}</div><figcaption>${inputTitle(data, shown.layer)}</figcaption></figure>`}
      ${entry && !entry.is_real ? nothing : colorKey(lab, coloring.value)}
      ${notes.length ? html`<p class="small soft">${notes.join(" ")}</p>` : nothing}
      <details class="adjust small" ?hidden=${isStill(shown)}><summary>${sliders.length ? say("overview.adjust") : say("overview.adjust_run")}</summary>
        ${settingControl(lab, "algorithm")}
      <div class="sliders">${sliders}</div>
      <div class="row spread">
        ${select(
          say("setting.speed"),
          speeds.map((value) => [value, value === "max" ? say("overview.fastest") : `${value}×`]),
          settings.speed,
          (speed) => lab.set({ speed }),
        )}
        <div class="row"><span class="soft">${settingText("seed", comparedName(shown) === "seed" ? say("value.varies") : shown.seed)}</span>${button(say("overview.new_seed"), () => newSeed(lab))}</div>
      </div></details>`;
  };
}
