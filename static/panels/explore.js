/** Colour, legend, search and lasso. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { shortened } from "../draw/glyphs.js";
import { say } from "../locales/say.js";
import { FLIP, flipped, isNumeric, NO_COLOR } from "../model/state/labels.js";
import { classMark, colorRamp, labelColoring, MOST_SHAPED } from "../widgets/coloring.js";
import { button, checkbox, select, settingControl, toggle } from "../widgets/controls.js";
import { count, inputOf } from "../widgets/format.js";

/** @import { Data } from "../model/state/recipe.js" */
/** @import { Component } from "../widgets/component.js" */

const MOST_FEATURES_LISTED = 1000;

/** Without case or accents, so that "eclair" finds "Éclair". @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Data | null} data */
const searchTexts = (data) =>
  (data?.columns ?? []).flatMap(({ values }) =>
    Array.isArray(values) ? [values.map(folded)] : [],
  );

/** @type {Component} */
export default function explore(lab, scope) {
  const { state, view } = lab;
  const { selection, tool } = view;
  const coloring = labelColoring(lab);
  const texts = computed(() => searchTexts(state.data.value));
  const query = signal("");
  const canFlip = computed(() => !!state.column.value && !!flipped(state.column.value));
  /** How many of each class are selected. */
  const tally = computed(() => {
    const counts = state.classes.value?.counts.map(() => 0) ?? [];
    for (const i of counts.length ? selection.value : []) counts[state.classes.value?.of[i] ?? 0]++;
    return counts;
  });
  scope.onClose(() => {
    tool.value = "look";
  });

  /** @param {string} text */
  function search(text) {
    query.value = text.trim();
    const wanted = folded(query.peek());
    /** @type {Set<number>} */
    const found = new Set();
    for (const values of wanted ? texts.peek() : []) {
      for (let i = 0; i < values.length; i++) if (values[i].includes(wanted)) found.add(i);
    }
    selection.value = found;
    view.pinned.value = found.size === 1 ? [...found][0] : -1;
  }

  function legend() {
    const [classes, { range }] = [state.classes.value, coloring.value];
    if (range) return colorRamp(view.dark.value, range);
    if (!classes || !state.showLabels.value) return nothing;
    /** @param {number} k @param {boolean} isIsolated */
    const isolate = (k, isIsolated) => {
      selection.value = new Set(
        isIsolated ? [] : [...classes.of.keys()].filter((i) => classes.of[i] === k),
      );
    };
    return html`<div class="legend small" role="group" aria-label=${say("legend.title")}>${classes.names.map(
      (name, k) => {
        const isIsolated =
          tally.value[k] === classes.counts[k] && selection.value.size === classes.counts[k];
        return html`<button type="button" aria-pressed=${isIsolated} title=${name} @click=${() => isolate(k, isIsolated)}>
        ${classMark(coloring.value, k)}
        <span>${shortened(name, 60) || say("legend.blank")}</span>
        <span class="soft">${tally.value[k] && !isIsolated ? say("legend.some_of", { some: tally.value[k], all: classes.counts[k] }) : count(classes.counts[k])}</span></button>`;
      },
    )}</div>`;
  }

  return () => {
    const [data, column, { color }] = [state.data.value, state.column.value, state.settings.value];
    const names = [
      ...(data?.columns.map(({ name }) => name) ?? []),
      ...(data?.featureNames?.slice(0, MOST_FEATURES_LISTED) ?? []),
    ];
    /** @type {[string, string][]} */
    const options = [
      [NO_COLOR, say("explore.no_colour")],
      ...names.map((name) => /** @type {[string, string]} */ ([name, shortened(name, 60)])),
    ];
    const flip = () =>
      column && lab.set({ color: column.name + (color === column.name + FLIP ? "" : FLIP) });
    const chosen = selection.value.size;
    return html`<p class="small soft">${say("explore.intro")}</p>
      <div class="row wide">${select(say("setting.color"), options, column?.name ?? NO_COLOR, (name) => lab.set({ color: name }))}
        ${column && canFlip.value ? checkbox(say("explore.numeric"), isNumeric(column), flip) : nothing}</div>
      <div class="row">
        <input class="stretch" type="search" aria-label=${say("explore.search")} placeholder=${say("explore.search")} ?disabled=${!texts.value.length}
          @input=${(/** @type {Event} */ event) => search(inputOf(event).value)}>
        ${toggle(say("explore.lasso"), tool.value === "lasso", (isOn) => {
          tool.value = isOn ? "lasso" : "look";
        })}
      </div>
      <div class="row spread small"><span role="status">${chosen ? say("explore.selected", { count: chosen }) : query.value ? say("explore.none") : html`<span class="for-keyboards">${say("explore.shift")}</span>`}</span>
        ${button(say("button.clear"), () => search(""), { disabled: !chosen })}</div>
      ${legend()}
      ${state.classes.value && (data?.points ?? 0) <= MOST_SHAPED ? html`<div class="small">${settingControl(lab, "shapes")}</div>` : nothing}`;
  };
}
