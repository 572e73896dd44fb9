/** Can I trust this map? */

import { max, mean, range } from "d3-array";
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { listed, ofMethod, say } from "../../locales/say.js";
import { dimensionsOf } from "../../model/layers.js";
import { mapOf } from "../../model/recipe.js";
import { ELSEWHERE, isMadeUp } from "../../model/settings.js";
import { chartFrame } from "../../plot/chart.js";
import { shortened } from "../../plot/glyphs.js";
import { liveCanvas } from "../../ui/canvas.js";
import { mount } from "../../ui/component.js";
import { figures, toggle } from "../../ui/controls.js";
import { percent } from "../../ui/format.js";
import { featureName } from "../explore/naming.js";
import { besideToggle, whyNotJudged } from "../map/made-elsewhere.js";
import { askEngine } from "../shared/ask-engine.js";
import { classMark, labelColoring } from "../shared/coloring.js";
import { finePrint } from "../shared/fine-print.js";
import { mapChecks } from "./map-checks.js";

export { default as styles } from "./trust.css";

/** @import { Component } from "../shared/component.js" */
/** @typedef {import("../shared/ask-engine.js").MapAnswer<"quality">} Answer */

const SHUFFLED = "shuffle:false,true";
const MOST_ROWS = 6;

/**
 * Sizes or gaps, each over the mean of its kind, from the smallest true one to the largest.
 * @param {string} title
 * @param {[number, number][]} pairs of classes
 * @param {unknown[]} names as they are shown
 * @param {import("#protocol").DataAndMap} matrices
 */
function comparison(title, pairs, names, matrices) {
  const all = pairs
    .map(([a, b]) => ({
      name: a === b ? names[a] : html`${names[a]} – ${names[b]}`,
      values: [matrices.data, matrices.map].map((matrix) => matrix[a * names.length + b]),
    }))
    .filter(({ values }) => values[0] >= 0)
    .sort((a, b) => a.values[0] - b.values[0]);
  if (all.length < 2) return nothing;
  const means = [0, 1].map((side) => mean(all, ({ values }) => values[side]) || 1);
  const shown = Math.min(MOST_ROWS, all.length);
  const rows = range(shown).map((k) => all[Math.round((k * (all.length - 1)) / (shown - 1))]);
  const widest =
    max(rows, ({ values }) => Math.max(values[0] / means[0], values[1] / means[1])) ?? 1;
  /**
   * @param {number} value
   * @param {number} side
   */
  const bar = (value, side) =>
    html`<td><span class="bar" style=${styleMap({ width: `${(60 * value) / means[side] / widest}%` })}></span>${(value / means[side]).toFixed(2)}</td>`;
  return html`<table class="bars" aria-label=${title}><thead><tr><th>${title}</th><th>${say("trust.true")}</th><th>${say("trust.drawn")}</th></tr></thead>
    <tbody>${rows.map(({ name, values }) => html`<tr><th scope="row">${name}</th>${values.map(bar)}</tr>`)}</tbody></table>`;
}

/** The answer, from the share of neighbours that is kept. @param {Answer} answer */
function verdict({ kept, k, lost }) {
  const byChance = k / (lost.length - 1);
  if (kept < Math.min(0.9, 2 * byChance + 0.03)) return say("trust.none");
  if (kept < 0.25) return say("trust.few");
  if (kept <= 0.5) return say("trust.some");
  return say("trust.most");
}

/** @type {Component} */
export default function trust(lab, scope) {
  const coloring = labelColoring(lab);
  const { state, view } = lab;
  const answer = askEngine(lab, scope, "quality", () =>
    state.knownClasses.value && state.showLabels.value
      ? { classes: state.knownClasses.value.of }
      : {},
  );
  const checks = mapChecks(answer);
  // Made-up data has no units, and a long axis of it is what it was made to show.
  const driverQuestion = () => (state.data.value && !isMadeUp(state.shown.peek()) ? {} : null);
  const driver = askEngine(lab, scope, "driver", driverQuestion, { once: true });

  /** A map can be faithful to the data, and still show only what one column happens to hold. */
  function drivenBy() {
    const { share, column } = driver.value ?? {};
    if (!share) return nothing;
    const name = shortened(featureName(state.data.value, column ?? 0), 40);
    const code = ofMethod(
      column === undefined ? "trust.depth" : "trust.one_column",
      state.algorithm.value,
    );
    return html`<p class="small attention">${say(code, { name, share: percent(share) })}</p>`;
  }

  const shepard = liveCanvas(scope, say("trust.shepard"), () => {
    const pairs = answer.value?.shepard;
    const theme = view.theme.value;
    if (!pairs) return null;
    return (context, width, height) => {
      const { toX, toY } = chartFrame(context, width, height, {
        x: { range: [0, max(pairs.data) ?? 1], label: say("matrices.in_data") },
        y: {
          range: [0, max(pairs.map) ?? 1],
          label: say("trust.shepard_axis"),
        },
        theme,
      });
      Object.assign(context, { fillStyle: theme.accent, globalAlpha: 0.35 });
      pairs.data.forEach((d, k) => {
        context.fillRect(toX(d) - 1, toY(pairs.map[k]) - 1, 2, 2);
      });
      context.globalAlpha = 1;
    };
  });

  /** @param {Answer} now */
  function details({ classes, sampled, lost, reduced, frame, map }) {
    const shownNames = state.classes.value?.names ?? [];
    // On a map of made-up data, only its colour tells which class is which.
    const names = (state.knownClasses.value?.names ?? []).map(
      (name) => html`${classMark(coloring.value, shownNames.indexOf(name))} ${shortened(name, 40)}`,
    );
    const all = range(names.length);
    const isCurrent = classes?.data.length === names.length ** 2;
    const tables = classes &&
      isCurrent && [
        comparison(
          say("trust.size"),
          all.map((a) => [a, a]),
          names,
          classes,
        ),
        comparison(
          say("trust.gap"),
          all.flatMap((a) => range(a).map((b) => /** @type {[number, number]} */ ([b, a]))),
          names,
          classes,
        ),
      ];
    const samples = [
      [sampled.kept, "trust.for_kept"],
      [sampled.trustworthiness, "trust.for_trust"],
      [sampled.pairs, "trust.for_distances"],
    ].filter(([size]) => Number(size) < lost.length);
    return html`${tables || nothing}${finePrint(
      lab,
      html`${say("trust.scale")}
      ${reduced ? say("trust.reduced", { dimensions: mapOf(frame, map).settings.pca }) : nothing}
      ${tables ? say("trust.means") : nothing}
      ${samples.length ? say("trust.sampled", { samples: listed(samples.map(([count, use]) => say(String(use), { count }))) }) : nothing}`,
    )}`;
  }

  return () => {
    const now = answer.value;
    const isShuffled = state.settings.value.compare === SHUFFLED;
    const map = state.map.value;
    const obstacle = map?.isImported && whyNotJudged(lab);
    if (obstacle) return html`<p>${say(obstacle)}</p>`;
    const against =
      map?.isImported && state.data.value && dimensionsOf(state.data.value, map.settings.layer);
    const shuffle = toggle(say("trust.shuffle"), isShuffled, (isOn) =>
      isOn ? lab.runChosen({ compare: SHUFFLED }) : lab.setAndRun({ compare: "" }),
    );
    const tables = now ? details(now) : nothing;
    // A slide has room for one idea: the sizes and gaps, or else the plot of distances.
    const hasExtras = lab.has("extras");
    const plot = html`<div class="chart"><div>${shepard}</div></div>`;
    const extras = () => html`${mount(lab, checks)}
      <div class="row small">${besideToggle(lab)}${state.algorithm.value === ELSEWHERE ? nothing : shuffle}</div>`;
    return html`<p class="small"><span class="soft">${say("trust.question")}</span> ${now ? verdict(now) : nothing}</p>
      ${against ? html`<p class="small soft">${say("trust.elsewhere", { features: say("count.features", { count: against }) })}${now?.reduced && map ? ` ${say("trust.after_pca", { dimensions: map.settings.pca })}` : nothing}</p>` : nothing}
      ${drivenBy()}
      ${figures([
        [say("trust.kept", { k: now?.k ?? 10 }), now ? percent(now.kept) : "–"],
        [say("trust.score"), now?.trustworthiness.toFixed(3) ?? "–"],
      ])}
      ${hasExtras ? extras() : nothing}
      ${isShuffled ? html`<p class="small">${say("trust.shuffled")}</p>` : nothing}
      ${hasExtras || !now?.classes ? plot : nothing}
      ${tables}`;
  };
}
