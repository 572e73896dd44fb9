/** Is it real? Whether a selection is set apart in the data, and whether other maps agree. */

import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { reachName } from "../../model/methods.js";
import { lastStep, MAKERS, pick, RUN_NAMES } from "../../model/settings.js";
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { disc } from "../../plot/marks.js";
import { liveCanvas } from "../../ui/canvas.js";
import { whyNotJudged } from "../map/made-elsewhere.js";
import { askEngine } from "../shared/ask-engine.js";
import { finePrint } from "../shared/fine-print.js";
import { choiceName, settingText } from "../shared/wording.js";

/** @import { Stability } from "#protocol" */

const RERUNS = 6;

/**
 * @param {string} name
 * @param {number} cutFraction the share of the selection's links that lead out of it
 */
function bar(name, cutFraction) {
  const inside = 1 - cutFraction;
  return html`<li><span>${name}</span><span><span class="bar" style=${styleMap({ width: `${72 * inside}%` })}></span>${Math.round(100 * inside)}%</span></li>`;
}

/** @param {Stability} answer */
function holding({ runs }) {
  const count = runs.filter(({ holds }) => holds).length;
  if (count === runs.length) return say("real.always", { all: runs.length });
  if (runs.every(({ isInPieces }) => isInPieces)) return say("real.pieces");
  if (!count) return say("real.never", { all: runs.length });
  return say(2 * count >= runs.length ? "real.often" : "real.seldom", {
    some: count,
    all: runs.length,
  });
}

/** @type {import("../shared/component.js").Component} */
export function reality(lab, scope) {
  const { state, view } = lab;
  const resting = computed(() =>
    state.running.value || state.isJumping.value
      ? null
      : state.frame.value?.maps[state.activeMap.value],
  );
  const apart = askEngine(
    lab,
    scope,
    "apart",
    () => (resting.value && !whyNotJudged(lab) ? { rows: state.selectedRows.value } : null),
    { once: true },
  );
  const run = computed(() =>
    JSON.stringify([
      pick(state.shown.value, RUN_NAMES),
      state.activeMap.value,
      state.frame.value?.edits,
    ]),
  );
  const other = computed(() =>
    run.value
      ? {
          rows: state.selectedRows.value,
          steps: lastStep(state.chosen.peek()) || state.chosen.peek().steps,
        }
      : null,
  );
  const cancelled = signal(/** @type {object | null} */ (null));
  const isWanted = () =>
    apart.value && apart.value.verdict !== "few" && other.value !== cancelled.value;
  const stability = askEngine(lab, scope, "stability", () => (isWanted() ? other.value : null), {
    once: true,
    onCancel() {
      cancelled.value = other.peek();
    },
  });

  const sketches = Array.from({ length: RERUNS }, (_, k) =>
    liveCanvas(scope, say("real.sketch"), () => {
      const now = stability.value;
      const theme = view.theme.value;
      if (!now?.runs[k]) return null;
      return (context, width, height) => {
        const { positions } = now.runs[k];
        const { x, y } = project(
          positions,
          fitPoints(positions, 2, width + 20, height + 20),
          HOME_CAMERA,
          width,
          height,
        );
        context.clearRect(0, 0, width, height);
        for (let i = x.length - 1; i >= 0; i--)
          disc(context, x[i], y[i], 1.2, i < now.members ? theme.accent : theme.edge);
      };
    }),
  );

  /** @param {Stability} now */
  const others = (
    now,
  ) => html`<p class="small"><b>${holding(now)}</b> ${state.map.value?.isImported ? say("real.by_ours", { method: choiceName(MAKERS[0]) }) : nothing}</p>
    <div class="sketches small">${now.runs.map(({ value, holds }, k) => html`<figure><div>${sketches[k]}</div><figcaption>${holds ? "✓" : "✗"} ${settingText(reachName(state.algorithm.value), value)}</figcaption></figure>`)}</div>
    ${finePrint(lab, say("real.reruns", { points: now.among }))}`;

  return () => {
    const now = apart.value;
    const obstacle = whyNotJudged(lab);
    if (obstacle) return html`<p class="small">${say(obstacle)}</p>`;
    if (!now)
      return html`<p class="small soft">${resting.value ? say("real.working") : say("real.moving")}</p>`;
    if (now.verdict === "few")
      return html`<p class="small">${say("real.few", { least: now.least })}</p>`;
    return html`<p class="small"><b>${say(`real.verdict.${now.verdict}`)}</b> ${say("real.links")}</p>
      <ul class="links-kept small">${bar(say("real.on_map"), now.onMap)}${bar(say("real.in_data"), now.data)}${bar(say("real.in_null"), now.null)}</ul>
      ${stability.value?.runs.length ? others(stability.value) : nothing}
      ${finePrint(lab, html`${say("real.null", { points: now.among })} ${view.secondSelection.value.size ? say("real.not_held") : nothing}`)}`;
  };
}
