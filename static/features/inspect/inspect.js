/** One point: its Gaussian, its neighbours, and what the map gets wrong about them. */

import { max } from "d3-array";
import { rgb } from "d3-color";
import { html, nothing } from "lit-html";
import { ofMethod, say, sayWithMarkup } from "../../locales/say.js";
import { mapOf } from "../../model/recipe.js";
import { chartFrame } from "../../plot/chart.js";
import { disc, line, rimmedText, ring, shade } from "../../plot/marks.js";
import { liveCanvas } from "../../ui/canvas.js";
import { figures } from "../../ui/controls.js";
import { brief } from "../../ui/format.js";
import { labelColoring } from "../shared/coloring.js";
import { finePrint } from "../shared/fine-print.js";
import { rowList } from "../shared/row-list.js";
import { pointPicker, pointView } from "./point-view.js";

export { default as styles } from "./inspect.css";

/** @import { Projected } from "../../plot/camera.js" */
/** @import { Look } from "../../plot/scatter.js" */
/** @import { Component } from "../shared/component.js" */
/** @typedef {import("../shared/ask-engine.js").MapAnswer<"inspect">} Answer */

/** Neighbours below this share of the largest p(j|i) stay unlit. */
const FAINTEST = 0.02;
const MOST_DOTS = 300;
/** Beyond this many σ, there is nothing of a bell to see. */
const BELL_REACH = 3.5;

/**
 * @param {Answer} answer
 * @param {CanvasRenderingContext2D} context
 * @param {Projected} points
 * @param {Look} look
 */
function lightUp(answer, context, { x, y }, { theme, radius }) {
  const from = [x[answer.point], y[answer.point]];
  const largest = max(answer.p) ?? 1;
  answer.neighbors.forEach((j, rank) => {
    const share = answer.p[rank] / largest;
    if (share < FAINTEST) return;
    context.globalAlpha = 0.12 + 0.2 * share;
    disc(context, x[j], y[j], radius + 3 + 9 * Math.sqrt(share), theme.accent);
    line(context, [from, [x[j], y[j]]], theme.accent, 1 + 3 * share);
  });
  context.globalAlpha = 1;
  for (const j of answer.missing) ring(context, x[j], y[j], radius + 3, theme.pull);
  for (const j of answer.false) {
    const arm = radius + 3;
    for (const turn of [arm, -arm])
      line(
        context,
        [
          [x[j] - arm, y[j] - turn],
          [x[j] + arm, y[j] + turn],
        ],
        theme.push,
        2,
      );
  }
}

/**
 * Other settings bend the distances or mix several widths, so that no one Gaussian fits.
 * @param {Answer} answer
 */
function isGaussian({ frame, map, curve }) {
  const { intrinsic, more_perplexities: more } = mapOf(frame, map).settings;
  return !curve && !intrinsic && !more.length && !frame.edits.conditional;
}

/**
 * The bell itself, where the data is drawn as it is.
 * @param {Answer} answer
 * @param {CanvasRenderingContext2D} context
 * @param {Projected} points
 * @param {Look} look
 */
function drawBell(answer, context, points, look) {
  const { input } = answer.frame.data;
  const { theme } = look;
  if (
    !input?.plain ||
    !isGaussian(answer) ||
    mapOf(answer.frame, answer.map).settings.metric !== "euclidean"
  )
    return;
  const x = points.x[answer.point];
  const y = points.y[answer.point];
  const sigma = (answer.sigma / input.unit) * points.scale;
  const glow = context.createRadialGradient(x, y, 0, x, y, BELL_REACH * sigma);
  for (let k = 0; k <= 16; k++) {
    const height = Math.exp(-(((BELL_REACH * k) / 16) ** 2) / 2);
    glow.addColorStop(
      k / 16,
      String(rgb(theme.accent).copy({ opacity: k < 16 ? 0.4 * height : 0 })),
    );
  }
  disc(context, x, y, BELL_REACH * sigma, glow);
  ring(context, x, y, sigma, theme.accent, 1.5);
  line(
    context,
    [
      [x, y],
      [x + sigma, y],
    ],
    theme.accent,
    2,
  );
  context.font = `600 16px ${theme.font}`;
  rimmedText(context, "σ", x + sigma + 10, y, theme.accent, theme);
}

/**
 * Whichever the method has given.
 * @param {Answer | null} answer
 * @param {boolean} isOfMap
 */
function numbersOf(answer, isOfMap) {
  if (!answer) return [["σ", "–"]];
  const { sigma, rho, perplexity, klShare, curve, frame, map } = answer;
  return [
    ["ρ", rho === undefined ? "" : brief(rho)],
    ["σ", sigma && (curve || !mapOf(frame, map).settings.intrinsic) ? brief(sigma) : "–"],
    [say("inspect.effective"), perplexity?.toFixed(1)],
    [
      say("inspect.share"),
      isOfMap && klShare !== undefined && `${(100 * klShare).toPrecision(2)}%`,
    ],
  ].filter(([, text]) => text);
}

/** @type {Component} */
export default function inspect(lab, scope) {
  const { view } = lab;
  const answer = pointView(lab, scope, "inspect", lightUp, drawBell);
  const coloring = labelColoring(lab);

  const chart = liveCanvas(scope, say("inspect.chart"), () => {
    const now = answer.value;
    const { colors, of } = coloring.value;
    const theme = view.theme.value;
    if (!now) return null;
    const { algorithm } = mapOf(now.frame, now.map).settings;
    const { distances, p, sigma, neighbors } = now;
    const hasCurve = isGaussian(now);
    const nearest = distances[0];
    // Far points would squeeze the bell against the axis.
    const reach = hasCurve
      ? Math.hypot(nearest, (BELL_REACH + 0.5) * sigma)
      : Number.POSITIVE_INFINITY;
    const shown = Math.min(distances.filter((d) => d <= reach).length, MOST_DOTS);
    const farthest = Math.min(reach, distances[Math.min(distances.length, MOST_DOTS) - 1]);
    // In many dimensions the bell's top is far from any point, and would dwarf them all.
    const showsTop = hasCurve && nearest < 1.6 * sigma;
    const from = showsTop || now.curve ? 0 : nearest;
    /** @param {number} d */
    const bell = (d) => p[0] * Math.exp(((nearest / sigma) ** 2 - (d / sigma) ** 2) / 2);
    return (context, width, height) => {
      const { toX, toY } = chartFrame(context, width, height, {
        x: {
          range: [from && from - 0.03 * (farthest - from), now.curve?.at(-1)?.[0] ?? farthest],
          label: say("inspect.distance"),
        },
        y: {
          range: [0, 1.1 * (showsTop ? bell(0) : (max(p) ?? 1))],
          label: say(ofMethod("inspect.weight", algorithm)),
        },
        theme,
      });
      const curve =
        now.curve?.map(([d, weight]) => [toX(d), toY(weight)]) ??
        Array.from({ length: hasCurve ? 200 : 0 }, (_, k) => {
          const d = from + ((farthest - from) * k) / 199;
          return [toX(d), toY(bell(d))];
        });
      shade(context, curve, toY(0), theme.accent);
      line(context, curve, theme.accent, 2);
      if (showsTop && sigma < farthest) {
        line(
          context,
          [0, sigma].map((d) => [toX(d), toY(bell(sigma))]),
          theme.accent,
          1,
          [3, 2],
        );
        context.fillStyle = theme.accent;
        context.fillText("σ", toX(sigma) + 7, toY(bell(sigma)) - 4);
      }
      for (let k = shown - 1; k >= 0; k--)
        disc(context, toX(distances[k]), toY(p[k]), 3, colors[of?.[neighbors[k]] ?? 0]);
    };
  });

  /** @param {Answer} now */
  function nearest({ nearest, nearestDistances: distances, missing }) {
    const points = Array.from(nearest);
    /** @param {number} place */
    const aside = (place) =>
      html`<span class="soft">${missing.includes(points[place]) ? html`<b class="pull" title=${say("inspect.far_on_map")}>○ </b>` : nothing}${brief(distances[place])}</span>`;
    return html`<b class="small">${say("inspect.nearest")}</b>${rowList(lab, coloring.value, points, aside)}`;
  }

  return () => {
    const now = answer.value;
    const isOfMap = lab.has("maps");
    const wrong =
      now &&
      isOfMap &&
      html`<p class="small">${sayWithMarkup("inspect.wrong", {
        k: now.k,
        missing: html`<b class="pull">○ ${say("inspect.missing", { count: now.missing.length })}</b>`,
        false: html`<b class="push">× ${say("inspect.false", { count: now.false.length })}</b>`,
      })}</p>`;
    return html`${isOfMap ? finePrint(lab, say(ofMethod("inspect.intro", lab.state.algorithm.value))) : nothing}
      ${pointPicker(lab)}
      ${figures(numbersOf(now, isOfMap))}
      <div class="chart grows"><div>${chart}</div></div>${wrong || nothing}
      ${now && lab.has("lists") ? nearest(now) : nothing}`;
  };
}
