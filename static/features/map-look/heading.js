/** What a map with no machinery has above it: its title, and a search. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { mount } from "../../ui/component.js";
import { searchBox } from "../explore/search.js";
import { colorRamp, labelColoring } from "../shared/coloring.js";
import { creditLink } from "../shared/credit.js";
import { dataTitle } from "../shared/wording.js";

export { default as styles } from "./heading.css";

/** @type {import("../shared/component.js").Component} */
export default function heading(lab) {
  const { state, view } = lab;
  const search = searchBox(signal(""));
  const coloring = labelColoring(lab);
  return () => {
    const { caption } = state.settings.value;
    const found = view.selection.value.size;
    const { range } = coloring.value;
    const title = caption || (state.frame.value?.own ? "" : dataTitle(state.shown.value));
    return html`<div class="stretch">${title ? html`<h2 dir="auto">${title}</h2>` : nothing}
        <div class="small soft">${creditLink(lab)}${range ? [html`<bdi>${state.column.value?.name}</bdi>`, colorRamp(view.dark.value, range)] : nothing}</div></div>
      <div class="row small"><span class="soft" role="status">${found ? say("explore.selected", { count: found }) : ""}</span>${mount(lab, search)}</div>`;
  };
}
