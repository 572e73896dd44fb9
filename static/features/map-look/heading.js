/** What a map with no machinery has above it: its title, a choice of colour, and a search. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { isNumeric, NO_COLOR } from "../../model/labels.js";
import { shortened } from "../../plot/glyphs.js";
import { mount } from "../../ui/component.js";
import { select } from "../../ui/controls.js";
import { searchBox } from "../explore/search.js";
import { colorKey, colorRamp, labelColoring } from "../shared/coloring.js";
import { creditLink } from "../shared/credit.js";
import { columnTitle, dataTitle } from "../shared/wording.js";

export { default as styles } from "./heading.css";

const FEW_CLASSES = 6;

/**
 * A column in which most rows have a text of their own would only speckle the map.
 * @param {import("#protocol").Column} column
 */
function mayColor(column) {
  if (isNumeric(column) || column.role === "region") return true;
  const count = new Set(/** @type {string[]} */ (column.values)).size;
  return column.role !== "text" && count > 1 && count <= column.values.length / 2;
}

/** @type {import("../shared/component.js").Component} */
export default function heading(lab) {
  const { state, view } = lab;
  const search = searchBox(signal(""));
  const coloring = labelColoring(lab);
  const offered = computed(() => state.columns.value.filter(mayColor).map(({ name }) => name));
  function colorMenu() {
    const chosen = state.column.value?.name ?? NO_COLOR;
    const names = new Set([...offered.value, chosen]);
    if (names.size < 2 || !state.showLabels.value) return null;
    /** @type {[string, string][]} */
    const options = [...names].map((name) => [
      name,
      name === NO_COLOR
        ? say("explore.no_colour")
        : shortened(columnTitle(state.shown.value, name), 30),
    ]);
    return select(say("setting.color"), options, chosen, (color) => lab.set({ color }));
  }
  return () => {
    const menu = colorMenu();
    const { caption } = state.settings.value;
    const { range } = coloring.value;
    const classes = state.column.value?.role === "region" ? 0 : state.classes.value?.names.length;
    // A narrow map has no room for all their names. Pictures speak for themselves.
    const needsKey = Number(classes) > FEW_CLASSES && !state.pictures.value;
    const title = caption || (state.frame.value?.own ? "" : dataTitle(state.shown.value));
    return html`<div class="stretch">${title ? html`<h2 dir="auto">${title}</h2>` : nothing}
        <div class="small soft">${creditLink(lab)}${range ? [menu ? nothing : html`<bdi>${state.column.value?.name}</bdi>`, colorRamp(view.dark.value, range)] : nothing}</div></div>
      <div class="row small" ?data-found=${view.selection.value.size}>${menu}${mount(lab, search)}</div>
      ${needsKey ? colorKey(lab, coloring.value) : nothing}`;
  };
}
