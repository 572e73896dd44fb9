/** What is it? The features, words and mean picture that mark a selection. */

import { computed } from "@preact/signals-core";
import { greatestIndex, max } from "d3-array";
import { html, nothing, svg } from "lit-html";
import { say } from "../../locales/say.js";
import { spreadSample } from "../../math/sample.js";
import { chooseColumn, hasProse, textsOf, toClasses } from "../../model/labels.js";
import { meanPicture } from "../../model/pictures.js";
import { shortened } from "../../plot/glyphs.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { brief } from "../../ui/format.js";
import { askEngine, askOnDemand } from "../shared/ask-engine.js";
import { finePrint } from "../shared/fine-print.js";
import { featureName, textsToRead } from "./naming.js";

/** @import { MarkingFeature } from "#protocol" */
/** @import { Data } from "../../model/recipe.js" */

/** By convention, a Cohen's d of this or more is large. */
const LARGE_EFFECT = 0.8;
const MOST_AVERAGED = 5000;

/** @param {number} share */
const wholePercent = (share) => `${Math.round(100 * share)}%`;

/**
 * Both groups' histograms. Heights go by the root of the share, so that a spike at zero leaves the rest in sight.
 * @param {Float32Array[]} shares
 */
function histograms(shares) {
  const top = Math.sqrt(max(shares, (side) => max(side)) ?? 1);
  /** @param {Float32Array} side */
  const outline = (side) =>
    `M0,1${Array.from(side, (share) => `V${(1 - Math.sqrt(share) / top).toFixed(3)}h1`).join("")}V1z`;
  return html`<svg viewBox="0 0 ${shares[0].length} 1" preserveAspectRatio="none" aria-hidden="true">${[1, 0].map((side) => svg`<path class=${side ? "theirs" : "ours"} d=${outline(shares[side])}/>`)}</svg>`;
}

/** @type {import("../shared/component.js").Component} */
export function marks(lab, scope) {
  const { state, view } = lab;
  /** Those that the features are the vectors of. */
  const mapped = computed(() => state.data.value && textsOf(state.data.value));
  const prose = computed(
    () => mapped.value ?? (state.data.value?.columns.some(hasProse) ? textsToRead(lab) : null),
  );
  const question = computed(() => ({
    rows: state.selectedRows.value,
    others: Int32Array.from(view.secondSelection.value),
    texts: prose.value ?? [],
    only_words: !!mapped.value,
  }));
  const answer = askEngine(lab, scope, "marks", () => question.value, { once: true });
  const askValues = askOnDemand(lab, scope, "values");

  /**
   * A second click goes back to the labels.
   * @param {Data} data
   * @param {number} index
   * @param {boolean} isOn
   */
  function colorBy(data, index, isOn) {
    const name = featureName(data, index);
    view.tint.value = null;
    if (data.features?.length && data.featureNames?.includes(name))
      lab.set({ color: isOn ? "" : name });
    else if (!isOn)
      askValues({ column: index }, ({ values }) => {
        view.tint.value = { name, values };
      });
  }

  /**
   * @param {Data} data
   * @param {MarkingFeature} feature
   */
  function featureRow(data, { index, effect, means, range, shares }) {
    const name = featureName(data, index);
    const isOn = (view.tint.value ?? state.column.value)?.name === name;
    const [[own, others], [low, high]] = [means, range].map((values) => values.map(brief));
    return html`<li><button type="button" aria-pressed=${isOn} title=${say("marks.colour", { name })} @click=${() => colorBy(data, index, isOn)}>
      <span><b><bdi>${shortened(name, 40)}</bdi></b><span class="soft">${say("marks.means", { own, others })}</span></span>
      <span class="spread-of">${histograms(shares)}<span class="soft"><span>≤ ${low}</span><span>≥ ${high}</span></span></span>
      <b dir="ltr">${effect > 0 ? "+" : "−"}${Math.abs(effect) < 10 ? Math.abs(effect).toFixed(1) : Math.round(Math.abs(effect))}</b></button></li>`;
  }

  /** The data's own, even while the user's groups colour the map. */
  const labels = computed(() =>
    state.column.value === state.groupColumn.value || state.column.value?.role === "region"
      ? toClasses(chooseColumn(state.data.value?.columns ?? [], ""))
      : state.classes.value,
  );

  /** A mean of drawings is a drawing, and one of photos only a blur. */
  const means = computed(() => {
    const pictures = state.pictures.value;
    if (pictures?.channels !== 1) return [];
    const held = [...view.secondSelection.value];
    const all = held.length ? held : spreadSample(state.data.value?.points ?? 0, MOST_AVERAGED);
    const others = all.filter((row) => !view.selection.value.has(row));
    return [state.selectedRows.value, others].map((rows) => meanPicture(pictures, rows));
  });

  /** The commonest class, unless the selection is just that class. */
  function makeUp() {
    const classes = labels.value;
    const rows = state.selectedRows.value;
    if (!classes || !state.showLabels.value) return "";
    const counts = classes.counts.map(() => 0);
    for (const row of rows) counts[classes.of[row]]++;
    const k = greatestIndex(counts) ?? 0;
    if (counts[k] === rows.length && counts[k] === classes.counts[k]) return "";
    const name = shortened(classes.names[k], 60) || say("legend.blank");
    return say("marks.class", { share: wholePercent(counts[k] / rows.length), name });
  }

  return () => {
    const now = answer.value;
    const data = state.data.value;
    const { ink, paper } = view.theme.value;
    if (!now || !data) return html`<p class="small soft">${makeUp()}</p>`;
    if (!now.others) return html`<p class="small">${say("marks.no_others")}</p>`;
    const sides = [
      say("marks.these"),
      view.secondSelection.value.size ? say("marks.held") : say("marks.rest"),
    ];
    const [first] = now.features;
    const isMatrix = state.shown.value.metric === "precomputed";
    const isMarked = first && Math.abs(first.effect) >= LARGE_EFFECT;
    const lack = mapped.value ? "marks.no_words" : isMatrix ? "marks.matrix" : "marks.no_features";
    const lead = isMarked
      ? say(first.effect > 0 ? "marks.higher" : "marks.lower", {
          name: shortened(featureName(data, first.index), 40),
        })
      : say(first ? "marks.weak" : lack);
    const words = now.words.map(
      ({ word, shares }) =>
        html`<li><bdi>${word}</bdi> <span class="soft">${say("marks.means", { own: wholePercent(shares[0]), others: wholePercent(shares[1]) })}</span></li>`,
    );
    const pictures = means.value.map(
      (mean, side) =>
        html`<figure><div class="picture">${pictureCanvas(mean, 0, ink, paper)}</div><figcaption class="soft">${sides[side]}</figcaption></figure>`,
    );
    return html`<div class="row small"><p class="stretch">${makeUp()} ${words.length ? say("marks.words") : lead}</p>${pictures}</div>
      ${words.length ? html`<ul class="telling small">${words}</ul>` : nothing}
      ${
        first
          ? html`<div class="row spread small"><span class="soft"><i class="swatch ours"></i> ${sides[0]} <i class="swatch theirs"></i> ${sides[1]}</span><span class="soft">${say("marks.effect")}</span></div>
        <ol class="features small">${now.features.map((feature) => featureRow(data, feature))}</ol>
        ${finePrint(lab, say("marks.meaning"))}`
          : nothing
      }`;
  };
}
