/** Take away one of t-SNE's ideas, and see what it was for. */
import { html } from "lit-html";
import { chartFrame } from "../draw/chart.js";
import { line } from "../draw/marks.js";
import { themeFor } from "../draw/palette.js";
import { say } from "../locales/say.js";
import { comparedName } from "../model/state/settings.js";
import { liveCanvas } from "../widgets/canvas.js";
import { checkbox, slider } from "../widgets/controls.js";
import { brief } from "../widgets/format.js";

/** @import { Component } from "../widgets/component.js" */

/** The held exaggeration's slider is in powers of ten. */
const MOST_HELD = 2;
const FARTHEST = 5;

/** @param {number} held */
function likeness(held) {
  if (held < 2) return say("break.own_balance");
  if (held < 12) return say("break.like_umap");
  return held < 60 ? say("break.like_forceatlas") : say("break.spectral");
}

/** @type {Component} */
export default function breakIt(lab, scope) {
  const { state, view } = lab;
  /** A live change shows nothing until the map moves. @param {Record<string, unknown>} changes */
  const morph = (changes) => {
    // A setting that the maps are compared by can't also be set for them all.
    const isCompared = comparedName(state.settings.peek()) in changes;
    if (isCompared) return lab.setAndRun({ ...changes, compare: "" });
    lab.set(changes);
    if (!state.frame.peek()?.step) lab.run();
  };
  const curves = liveCanvas(scope, say("break.chart"), () => {
    const [theme, isGaussian] = [
      themeFor(view.dark.value),
      state.shown.value.kernel === "gaussian",
    ];
    return (context, width, height) => {
      const { toX, toY, fontSize } = chartFrame(context, width, height, {
        x: { range: [0, FARTHEST], label: say("break.distance") },
        y: { range: [0, 1] },
        theme,
      });
      /** @param {string} name @param {(d: number) => number} weight @param {string} color @param {boolean} isUsed @param {number} row */
      const draw = (name, weight, color, isUsed, row) => {
        const path = Array.from({ length: 101 }, (_, k) => (FARTHEST * k) / 100).map((d) => [
          toX(d),
          toY(weight(d)),
        ]);
        line(context, path, color, isUsed ? 3 : 1.5, isUsed ? [] : [4, 3]);
        context.fillStyle = color;
        context.fillText(name, toX(2.1), toY(0.9) + 1.3 * fontSize * row);
      };
      draw(say("break.student"), (d) => 1 / (1 + d * d), theme.accent, !isGaussian, 0);
      draw(say("break.gaussian"), (d) => Math.exp(-d * d), theme.push, isGaussian, 1);
    };
  });
  return () => {
    const { kernel, exaggeration, held_exaggeration: held, labels } = state.settings.value;
    return html`<p class="small soft">${say("break.intro")}</p>
      <div>${checkbox(say("break.swap"), kernel === "gaussian", (isOn) => morph({ kernel: isOn ? "gaussian" : "student" }))}
        <p class="small soft">${say("break.crowding")}</p></div>
      <div class="chart grows low"><div>${curves}</div></div>
      ${checkbox(say("break.no_exaggeration"), exaggeration === 1, (isOn) => lab.setAndRun({ exaggeration: isOn ? 1 : null }))}
      <div>${slider({
        label: say("setting.held_exaggeration"),
        value: Math.log10(held),
        text: brief(held),
        low: 0,
        high: MOST_HELD,
        step: 0.05,
        onInput: (power) => morph({ held_exaggeration: +(10 ** power).toPrecision(2) }),
      })}<p class="small soft">${likeness(held)}</p></div>
      ${checkbox(say("break.hide"), !labels, (isOn) => lab.set({ labels: !isOn }))}`;
  };
}
