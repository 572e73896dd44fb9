/** Which settings? Scores fresh maps across the first slider's range, and suggests a part of it. */

import { computed, signal } from "@preact/signals-core";
import { max, min } from "d3-array";
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { reachName } from "../../model/methods.js";
import { mapOf } from "../../model/recipe.js";
import { lastStep, pick, RUN_NAMES } from "../../model/settings.js";
import { chartFrame } from "../../plot/chart.js";
import { disc, line } from "../../plot/marks.js";
import { classColors } from "../../plot/palette.js";
import { liveCanvas } from "../../ui/canvas.js";
import { button } from "../../ui/controls.js";
import { SCORES, scoreMeanings } from "../map/scores.js";
import { askEngine } from "../shared/ask-engine.js";
import { finePrint } from "../shared/fine-print.js";
import { settingName, settingText } from "../shared/wording.js";

/** @import { Asked, Sweep } from "#protocol" */
/** @import { Lab } from "../../session/lab.js" */

/**
 * Each lab's last sweep that ended. Python still has its answer.
 * @type {WeakMap<Lab, { key: string, question: Asked<"sweep"> }>}
 */
const finished = new WeakMap();

/**
 * @param {Sweep} answer
 * @param {string} setting
 */
function advice({ runs, pca, low, high, chosen }, setting) {
  if (runs.length < 2) return html`<p class="small">${say("sweep.no_choice")}</p>`;
  const best = max(runs, ({ local }) => local) ?? 0;
  const [kept, byPca] = [best, pca.local].map((share) => `${Math.round(100 * share)}%`);
  const atLarge = runs.find(({ value }) => value === chosen)?.global ?? 0;
  const sentences = [
    low === high ? say("sweep.only", { kept }) : say("sweep.reason", { kept, chosen }),
    say(pca.local >= 0.95 * best ? "sweep.pca_suffices" : "sweep.pca_local", { kept: byPca }),
    pca.global > atLarge + 0.05 ? say("sweep.pca_global") : "",
  ];
  return html`<p class="small"><b>${low === high ? say("sweep.try_one", { setting, low }) : say("sweep.try", { setting, low, high })}</b> ${sentences.join(" ")}</p>`;
}

/** @type {import("../shared/component.js").Component} */
export default function sweep(lab, scope) {
  const { state, view } = lab;
  const reach = computed(() => reachName(state.algorithm.value));
  /** All that the answer depends on. */
  const key = computed(() => {
    const frame = state.frame.value;
    const names = RUN_NAMES.filter(
      (name) => ![reach.value, "compare", "baseline", "align"].includes(name),
    );
    return frame
      ? JSON.stringify([
          state.dataKey.value,
          pick(mapOf(frame, state.activeMap.value).settings, names),
          frame.edits,
          state.showLabels.value && state.knownClasses.value?.names,
        ])
      : "";
  });
  const asked = signal(finished.get(lab));
  const question = computed(() => (asked.value?.key === key.value ? asked.value.question : null));
  const answer = askEngine(lab, scope, "sweep", () => question.value, {
    once: true,
    onCancel() {
      asked.value = undefined;
    },
  });
  scope.watch(() => {
    if (answer.value && asked.value) finished.set(lab, asked.value);
  });

  function begin() {
    const classes = state.showLabels.peek() && state.knownClasses.peek()?.of;
    lab.pause();
    asked.value = {
      key: key.peek(),
      question: { steps: lastStep(state.chosen.peek()), ...(classes && { classes }) },
    };
  }

  const colors = computed(() => classColors(SCORES.length, view.dark.value));
  const chart = liveCanvas(scope, say("sweep.chart"), () => {
    const now = answer.value;
    const theme = view.theme.value;
    const inks = colors.value;
    const label = settingName(reach.value);
    if (!now) return null;
    const { runs, pca, low, high } = now;
    const places = runs.map(({ value }) => Math.log(value));
    const lowest = min([...runs, pca], (scores) => min(SCORES, (name) => scores[name])) ?? 0;
    return (context, width, height) => {
      const { toX, toY, box } = chartFrame(context, width, height, {
        x: {
          range: [places[0] - 0.2, places[places.length - 1] + 0.2],
          label,
          ticks: runs.map(({ value }, k) => [places[k], String(value)]),
        },
        y: { range: [Math.min(0, lowest), 1] },
        theme,
      });
      const left = toX(Math.log(low) - 0.12);
      const right = toX(Math.log(high) + 0.12);
      Object.assign(context, { fillStyle: theme.accent, globalAlpha: 0.12 });
      context.fillRect(left, box.top, right - left, box.bottom - box.top);
      context.globalAlpha = 1;
      SCORES.forEach((name, k) => {
        const path = runs.map((run, i) => [toX(places[i]), toY(run[name])]);
        line(
          context,
          [box.left, box.right].map((x) => [x, toY(pca[name])]),
          inks[k],
          1.2,
          [4, 4],
        );
        line(context, path, inks[k], 2.2);
        for (const [x, y] of path) disc(context, x, y, 3, inks[k]);
      });
    };
  });

  /** @param {Sweep} now */
  function result(now) {
    const name = reach.value;
    const { runs, low, high, chosen } = now;
    const values = [...new Set([runs[0].value, low, chosen, high, runs[runs.length - 1].value])];
    const numbers = html`<table><tr><th>${settingName(name)}</th>${SCORES.map((score) => html`<th>${say(`score.${score}`)}</th>`)}</tr>
      ${[...runs, { ...now.pca, value: say("map.pca") }].map((run) => html`<tr><th>${run.value}</th>${SCORES.map((score) => html`<td>${run[score].toFixed(2)}</td>`)}</tr>`)}</table>`;
    return html`${advice(now, settingName(name))}
      <div class="row small">${button(say("sweep.use", { setting: settingText(name, chosen) }), () => lab.runChosen({ [name]: chosen }), { primary: true })}
        ${button(say("sweep.compare"), () => lab.runChosen({ compare: `${name}:${values}` }))}</div>
      <div class="chart grows"><div>${chart}</div></div><div class="unseen">${numbers}</div>
      <div class="row key small">${SCORES.map((score, k) => html`<span><i class="swatch" style=${styleMap({ color: colors.value[k] })}></i> ${say(`score.${score}`)}</span>`)}<span class="soft">${say("sweep.dashed")}</span></div>
      ${finePrint(lab, html`${say("sweep.one_seed")} ${now.among < (state.data.value?.points ?? 0) ? say("sweep.sampled", { points: now.among }) : nothing}`)}`;
  }

  const isOfPca = computed(() => state.map.value?.isBaseline);
  return () =>
    isOfPca.value
      ? html`<p>${say("sweep.no_settings")}</p>`
      : html`${
          answer.value
            ? result(answer.value)
            : html`<p class="small">${say("sweep.intro", { setting: settingName(reach.value) })}</p>
        <div>${button(say("sweep.begin"), begin, { primary: true, disabled: !!question.value || !key.value || !lab.has("engine") })}</div>`
        }${lab.has("finePrint") ? scoreMeanings() : nothing}`;
}
