/** P and Q as heat maps, linked to the map. */

import { signal } from "@preact/signals-core";
import { max } from "d3-array";
import { rgb } from "d3-color";
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { line, ring } from "../../plot/marks.js";
import { liveCanvas } from "../../ui/canvas.js";
import { figures } from "../../ui/controls.js";
import { percent } from "../../ui/format.js";
import { askEngine } from "../shared/ask-engine.js";
import { labelColoring } from "../shared/coloring.js";
import { finePrint } from "../shared/fine-print.js";

export { default as styles } from "./inspect.css";

/** @import { Matrices } from "#protocol" */
/** @import { Component } from "../shared/component.js" */

/** The width of the strips that give each row's colour. */
const STRIP = 7;
const NAMES = /** @type {const} */ (["p", "q"]);

/** Σ min(p, q) over Σ p. @param {Matrices} answer */
function overlap({ p, q }) {
  let shared = 0;
  let whole = 0;
  for (let k = 0; k < p.length; k++) {
    shared += Math.min(p[k], q[k]);
    whole += p[k];
  }
  return shared / whole;
}

/** @type {Component} */
export default function matrices(lab, scope) {
  const { state, view } = lab;
  const answer = askEngine(lab, scope, "matrices", () => ({}));
  const coloring = labelColoring(lab);
  /** The row and column under the pointer. */
  const cell = signal(/** @type {number[] | null} */ (null));

  /** @param {"p" | "q"} name */
  function heatMap(name) {
    const tile = document.createElement("canvas");
    const canvas = liveCanvas(scope, say("matrices.heat_map", { name: name.toUpperCase() }), () => {
      const now = answer.value;
      const { colors, of } = coloring.value;
      const theme = view.theme.value;
      if (!now) return null;
      const n = now.rows.length;
      const focus = now.rows.indexOf(state.focused.value);
      const pointed = cell.value;
      return (context, width, height) => {
        const top = max(now.p) ?? 1;
        const { r, g, b } = rgb(name === "p" ? theme.pull : theme.push);
        const image = new ImageData(n, n);
        now[name].forEach((value, k) => {
          image.data[4 * k] = r;
          image.data[4 * k + 1] = g;
          image.data[4 * k + 2] = b;
          image.data[4 * k + 3] = 300 * Math.sqrt(value / top);
        });
        Object.assign(tile, { width: n, height: n }).getContext("2d")?.putImageData(image, 0, 0);
        const size = (width - STRIP) / n;
        Object.assign(context, { imageSmoothingEnabled: false, fillStyle: theme.paper });
        context.fillRect(0, 0, width, height);
        context.drawImage(tile, STRIP, STRIP, n * size, n * size);
        now.rows.forEach((row, k) => {
          context.fillStyle = colors[of?.[row] ?? 0];
          context.fillRect(0, STRIP + k * size, STRIP - 2, size + 0.5);
          context.fillRect(STRIP + k * size, 0, size + 0.5, STRIP - 2);
        });
        const [down, across] = (pointed ?? [focus, focus]).map((k) => STRIP + (k + 0.5) * size);
        if (down < STRIP) return;
        line(
          context,
          [
            [0, down],
            [width, down],
          ],
          theme.ink,
          0.75,
        );
        line(
          context,
          [
            [across, 0],
            [across, height],
          ],
          theme.ink,
          0.75,
        );
      };
    });
    /** @param {PointerEvent} event */
    const point = ({ offsetX, offsetY }) => {
      const n = answer.peek()?.rows.length ?? 0;
      const place = [offsetY, offsetX].map((at) =>
        Math.floor(((at - STRIP) * n) / (canvas.clientWidth - STRIP)),
      );
      cell.value = place.every((k) => k >= 0 && k < n) ? place : null;
    };
    for (const type of ["pointermove", "pointerdown"]) scope.listen(canvas, type, point);
    scope.listen(canvas, "pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") cell.value = null;
    });
    return canvas;
  }
  const p = heatMap("p");
  const q = heatMap("q");

  scope.watch(() => {
    const pair = cell.value?.map((k) => answer.peek()?.rows[k] ?? 0);
    if (!pair) return;
    view.overlay.value = (context, { x, y }, _map, { theme, radius }) => {
      line(
        context,
        pair.map((i) => [x[i], y[i]]),
        theme.ink,
        1.5,
      );
      for (const i of pair) ring(context, x[i], y[i], radius + 5, theme.ink);
    };
    return () => {
      view.overlay.value = null;
    };
  });

  return () => {
    const now = answer.value;
    const pointed = cell.value;
    const points = state.data.value?.points ?? 0;
    const n = now?.rows.length ?? 0;
    /** @param {"p" | "q"} name */
    const value = (name) =>
      now && pointed ? now[name][pointed[0] * n + pointed[1]]?.toExponential(2) : "–";
    const pair =
      now && pointed
        ? say("matrices.pair", { i: now.rows[pointed[0]] + 1, j: now.rows[pointed[1]] + 1 })
        : say("matrices.hint");
    return html`${finePrint(lab, say("matrices.intro"))}
      <div class="pair">
        <figure class="chart"><div class="square">${p}</div><figcaption><b class="pull">P</b>: ${say("matrices.in_data")}</figcaption></figure>
        <figure class="chart"><div class="square">${q}</div><figcaption><b class="push">Q</b>: ${say("matrices.on_map")}</figcaption></figure>
      </div>
      ${figures([
        [say("matrices.covered"), now ? percent(overlap(now)) : "–"],
        ...(lab.has("extras") || pointed ? NAMES.map((name) => [name, value(name)]) : []),
      ])}
      ${finePrint(
        lab,
        html`${pair} ${say("matrices.scale")}
        ${n && n < points ? say("matrices.sample", { shown: n, points }) : say("matrices.sorted")}`,
      )}`;
  };
}
