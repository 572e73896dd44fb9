import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { count } from "../../ui/format.js";
import { classMark, colorRamp, mapColoring, typicalPictures } from "../shared/coloring.js";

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
  const typical = computed(() => typicalPictures(lab));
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
        ${picture ?? html`<span dir="auto">${shortened(name, 60) || say("legend.blank")}</span>`}
        <span class="soft">${some && !isIsolated ? say("legend.some_of", { some, all }) : count(all)}</span></button>`;
    };
    return html`<div class="legend small" ?data-pictures=${typical.value.length && typical.value.every(Boolean)} role="group" aria-label=${say("legend.title")}>${classes.names.map(entry)}</div>`;
  };
}
