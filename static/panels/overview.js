/** The side panel at first sight: the data as it is, its sliders, the speed and the seed. */

import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { DATA_SETS, RULES } from "#catalogue";
import { say } from "../locales/say.js";
import { comparedName } from "../model/state/settings.js";
import { HOME_CAMERA } from "../model/state/store.js";
import { newSeed } from "../widgets/actions.js";
import { colorKey, labelColoring } from "../widgets/coloring.js";
import { button, select, slider } from "../widgets/controls.js";
import { keptNote } from "../widgets/kept-note.js";
import { plot } from "../widgets/plot.js";
import { dataTitle, settingName, settingText } from "../widgets/wording.js";

/** @import { Component } from "../widgets/component.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, "max"];

/** @type {Component} */
export function overview(lab, scope) {
  const { state } = lab;
  const coloring = labelColoring(lab);
  const { canvas } = plot(lab, scope, {
    label: say("input.label"),
    map: -1,
    camera: signal(HOME_CAMERA),
    content: () =>
      state.data.value?.input ? { ...state.data.value.input, coloring: coloring.value } : null,
  });

  const own = computed(() => state.frame.value?.own);

  function inputCaption() {
    const data = state.data.value;
    if (!data?.input) return say("input.none");
    if (!data.input.plain) return say("input.flattened", { dimensions: data.dimensions });
    return data.input.dims === 3 ? say("input.solid") : say("input.plain");
  }

  return () => {
    const settings = state.settings.value;
    const [shown, data] = [state.shown.value, state.data.value];
    const entry = DATA_SETS[shown.data];
    const speeds = SPEEDS.includes(settings.speed) ? SPEEDS : [settings.speed, ...SPEEDS];
    const sliders = Object.entries((shown.data === settings.data && entry?.sliders) || {}).map(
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
    const notes = entry
      ? [entry.credit].filter(Boolean)
      : (data?.notes ?? []).map((note) => say(note));
    const source = own.value?.source;
    return html`<div class="row spread"><h2>${dataTitle(shown, data)}</h2>
        <div class="row">${source ? button(say("overview.columns"), () => lab.openFiles(source.files, source)) : nothing}${button(say("overview.change"), () => lab.show("gallery"))}</div></div>
      ${entry ? html`<p class="small soft">${say(`data.${shown.data}.lesson`)}</p>` : nothing}
      ${own.value && own.value === state.table.value ? keptNote(lab, "table") : nothing}
      <figure class="chart grows boxed"><div>${canvas}</div><figcaption>${inputCaption()}</figcaption></figure>
      ${entry && !entry.credit ? nothing : colorKey(lab, coloring.value)}
      ${sliders.length ? html`<div class="sliders small">${sliders}</div>` : nothing}
      ${notes.length ? html`<p class="small soft">${notes.join(" ")}</p>` : nothing}
      <div class="row spread small">
        ${select(
          say("setting.speed"),
          speeds.map((value) => [value, value === "max" ? say("overview.fastest") : `${value}×`]),
          settings.speed,
          (speed) => lab.set({ speed }),
        )}
        <div class="row"><span class="soft">${settingText("seed", comparedName(shown) === "seed" ? say("value.varies") : shown.seed)}</span>${button(say("overview.new_seed"), () => newSeed(lab))}</div>
      </div>`;
  };
}
