/** Colour, legend, search and lasso, and then what a selection is. */

import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { FLIP, flipped, isNumeric, NO_COLOR } from "../../model/labels.js";
import { hasFormed } from "../../model/recipe.js";
import { REGION_COLUMN } from "../../model/regions.js";
import { shortened } from "../../plot/glyphs.js";
import { mount } from "../../ui/component.js";
import { button, checkbox, select, toggle } from "../../ui/controls.js";
import { settingControl } from "../settings/setting-control.js";
import { MOST_SHAPED } from "../shared/coloring.js";
import { finePrint } from "../shared/fine-print.js";
import { keptNote } from "../shared/kept-note.js";
import { columnTitle } from "../shared/wording.js";
import { legend } from "./legend.js";
import { searchBox } from "./search.js";
import { selectionView } from "./selection.js";

export { default as styles } from "./explore.css";

/** @import { Component } from "../shared/component.js" */

const MOST_FEATURES_LISTED = 1000;

/** @type {Component} */
export default function explore(lab, scope) {
  const { state, view } = lab;
  const tab = signal("what");
  const search = searchBox(tab, true);
  const selected = selectionView(tab);
  const canFlip = computed(() => !!state.column.value && !!flipped(state.column.value));
  const hasSelection = computed(
    () => view.selection.value.size + view.secondSelection.value.size > 0,
  );
  scope.onClose(() => {
    view.tool.value = "look";
    view.tint.value = null;
    view.secondSelection.value = new Set();
  });

  /** @param {string} color */
  function colorBy(color) {
    view.tint.value = null;
    lab.set({ color });
  }

  function colors() {
    const data = state.data.value;
    const column = state.column.value;
    const tint = view.tint.value;
    const names = new Set([
      ...state.columns.value.map(({ name }) => name),
      ...(data?.featureNames?.slice(0, data.features?.length ? MOST_FEATURES_LISTED : 0) ?? []),
      ...[column, tint].flatMap((each) => each?.name ?? []),
    ]);
    /** @type {[string, string][]} */
    const options = [...names].map((name) => [
      name,
      shortened(columnTitle(state.shown.value, name), 60),
    ]);
    const flip = () =>
      column &&
      colorBy(column.name + (state.settings.peek().color === column.name + FLIP ? "" : FLIP));
    return html`<div class="row wide">${select(say("setting.color"), [[NO_COLOR, say("explore.no_colour")], ...options], (tint ?? column)?.name ?? NO_COLOR, colorBy)}
      ${column && !tint && canFlip.value ? checkbox(say("explore.numeric"), isNumeric(column), flip) : nothing}</div>`;
  }

  const lasso = () =>
    toggle(say("explore.lasso"), view.tool.value === "lasso", (isOn) => {
      view.tool.value = isOn ? "lasso" : "look";
    });
  function regionsAndGroups() {
    const hasGroups = state.groups.value.length > 0;
    const isByRegion = state.column.value?.role === "region";
    const known = state.columns.value.find(({ role }) => role === "region");
    const disabled = !hasFormed(state.frame.value) || (!known && !lab.has("engine"));
    const removeAll = () => confirm(say("groups.sure")) && lab.additions.setGroups([]);
    return html`<div class="row small">${isByRegion ? nothing : button(say("regions.find"), () => [lab.pause(), colorBy(known?.name ?? REGION_COLUMN)], { disabled })}
        ${hasGroups ? button(say("groups.remove_all"), removeAll) : nothing}</div>
      ${isByRegion ? html`<p class="small soft">${say("regions.caveat")}</p>` : nothing}${hasGroups || state.sentences.value.length ? keptNote(lab, "additions") : nothing}`;
  }
  const hasShapes = () => state.classes.value && (state.data.value?.points ?? 0) <= MOST_SHAPED;

  return () => html`${colors()}
    <div class="row">${mount(lab, search)}${lasso()}</div>
    <div class="legend-box" ?data-short=${hasSelection.value}>${mount(lab, legend)}</div>
    ${
      hasSelection.value
        ? mount(lab, selected)
        : html`${hasShapes() ? html`<div class="small">${settingControl(lab, "shapes")}</div>` : nothing}
          ${finePrint(lab, html`${say("explore.intro")} <span class="for-keyboards">${say("explore.shift")}</span>`)}
          ${regionsAndGroups()}`
    }`;
}
