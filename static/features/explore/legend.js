import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { count } from "../../ui/format.js";
import { classMark, colorRamp, mapColoring } from "../shared/coloring.js";

/**
 * What the colours mean. A click selects a class.
 * @type {import("../shared/component.js").Component}
 */
export function legend(lab) {
  const { state, view } = lab;
  const coloring = mapColoring(lab, 0);
  /** How many of each class are selected. */
  const tally = computed(() => {
    const counts = state.classes.value?.counts.map(() => 0) ?? [];
    for (const i of counts.length ? view.selection.value : [])
      counts[state.classes.value?.of[i] ?? 0]++;
    return counts;
  });
  /** A region that has no name has its most typical picture. */
  const typical = computed(() => {
    const pictures = state.pictures.value;
    const level = state.column.value?.role === "region" && state.regions.value?.[0];
    const { ink, paper } = view.theme.value;
    if (!pictures || !level) return [];
    return (level.typical ?? []).map((row, k) =>
      level.names[k] ? null : pictureCanvas(pictures, row, ink, paper),
    );
  });
  return () => {
    const classes = state.classes.value;
    const { range } = coloring.value;
    if (range) return colorRamp(view.dark.value, range);
    if (!classes || !state.showLabels.value) return nothing;
    /**
     * @param {string} name
     * @param {number} k
     */
    const entry = (name, k) => {
      const some = tally.value[k];
      const all = classes.counts[k];
      const picture = typical.value[k];
      const isIsolated = some === all && view.selection.value.size === all;
      /** @param {{ currentTarget: HTMLElement }} event */
      const isolate = ({ currentTarget: own }) => {
        // The legend shrinks to make room for what a selection is.
        requestAnimationFrame(() => own.closest(".legend-box")?.scrollTo(0, own.offsetTop - 12));
        view.selection.value = new Set(
          isIsolated ? [] : [...classes.of.keys()].filter((i) => classes.of[i] === k),
        );
      };
      return html`<button type="button" aria-pressed=${isIsolated} title=${name} @click=${isolate}>
        ${classMark(coloring.value, k)}
        ${picture ? html`<span class="picture" role="img" aria-label=${name}>${picture}</span>` : html`<span dir="auto">${shortened(name, 60) || say("legend.blank")}</span>`}
        <span class="soft">${some && !isIsolated ? say("legend.some_of", { some, all }) : count(all)}</span></button>`;
    };
    return html`<div class="legend small" ?data-pictures=${typical.value.length && typical.value.every(Boolean)} role="group" aria-label=${say("legend.title")}>${classes.names.map(entry)}</div>`;
  };
}
