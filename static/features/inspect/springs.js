/** The forces on one point. */

import { html, nothing } from "lit-html";
import { ofMethod, say } from "../../locales/say.js";
import { shareInView, toScreen } from "../../plot/camera.js";
import { arrow, line } from "../../plot/marks.js";
import { button } from "../../ui/controls.js";
import { brief } from "../../ui/format.js";
import { finePrint } from "../shared/fine-print.js";
import { pointPicker, pointView, treeSwitch } from "./point-view.js";

export { default as styles } from "./inspect.css";

/** @import { Projected } from "../../plot/camera.js" */
/** @import { Look } from "../../plot/scatter.js" */
/** @import { Component } from "../shared/component.js" */
/** @typedef {import("../shared/ask-engine.js").MapAnswer<"springs">} Answer */

const LONGEST_ARROW = 70;
const EDGE_MARGIN = 4;
const LEAST_SHARE = 0.2;
const LEAST_FORCE = 1e-8;

/** @param {Answer} answer */
const netForce = ({ pull, push }) => pull.map((value, axis) => value + push[axis]);

/**
 * @param {Answer} answer
 * @param {CanvasRenderingContext2D} context
 * @param {Projected} points
 * @param {Look} look
 */
function drawSprings(answer, context, points, { theme }) {
  const { x, y } = points;
  const from = [x[answer.point], y[answer.point]];
  answer.others.forEach((j, k) => {
    const share = answer.strengths[k] / Math.abs(answer.strengths[0]);
    context.globalAlpha = 0.15 + 0.6 * Math.abs(share);
    const width = 0.6 + 3 * Math.abs(share);
    if (share > 0) line(context, [from, [x[j], y[j]]], theme.pull, width);
    else line(context, [from, [x[j], y[j]]], theme.push, width, [5, 4]);
  });
  context.globalAlpha = 1;
  const longest = Math.max(Math.hypot(...answer.pull), Math.hypot(...answer.push)) * points.scale;
  const offsets = [answer.pull, answer.push, netForce(answer)].map((force) =>
    toScreen(points, force).map((value) => (value * LONGEST_ARROW) / longest),
  );
  // Near an edge they shrink together, so that they still add up.
  const shrink = Math.max(LEAST_SHARE, shareInView(points, from, offsets, EDGE_MARGIN));
  offsets.forEach((whole, k) => {
    const offset = whole.map((value) => value * shrink);
    arrow(context, from, offset, theme.paper, 6);
    arrow(context, from, offset, [theme.pull, theme.push, theme.ink][k]);
  });
}

/** @type {Component} */
export default function springs(lab, scope) {
  const { state, view } = lab;
  const answer = pointView(lab, scope, "springs", drawSprings);
  view.tool.value = "drag";
  scope.onClose(() => {
    view.tool.value = "look";
  });

  /**
   * @param {string} code
   * @param {Record<string, unknown>} [values]
   */
  const sayOwn = (code, values) => say(ofMethod(code, state.algorithm.value), values);

  /** What a drag does, for those with no pointer. */
  function knockAway() {
    const frame = state.frame.peek();
    const point = state.focused.peek();
    const map = state.activeMap.peek();
    if (!frame?.used[map] || point < 0) return;
    const { dims } = frame.settings;
    const { positions } = frame.maps[map];
    const reach = positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const place = Array.from(positions.subarray(point * dims, (point + 1) * dims));
    lab.displace(
      frame,
      map,
      point,
      place.map((value) => (value > 0 ? -0.4 : 0.4) * reach),
    );
    lab.release();
  }

  /**
   * A hall can't compare powers of ten, so a slide gives every force the decimals of the largest.
   * @param {number} value
   */
  function forceText(value) {
    const now = answer.peek();
    if (lab.has("finePrint") || !now)
      return Math.abs(value) < 0.01 ? value.toExponential(2) : value.toPrecision(3);
    const largest = Math.max(...[...now.pull, ...now.push].map(Math.abs), LEAST_FORCE);
    const digits = Math.max(0, 1 - Math.floor(Math.log10(largest)));
    return (+value.toFixed(digits)).toFixed(digits).replace("-", "−");
  }
  /**
   * @param {unknown} name
   * @param {number[]} force
   */
  const row = (name, force) =>
    html`<tr><th scope="row">${name}</th>${force.map((value) => html`<td>${forceText(value)}</td>`)}</tr>`;
  /** @param {Answer} now */
  const table = (now) => html`<table class="numbers" aria-label=${say("springs.forces")}>
    <thead><tr><th>${say("springs.force")}</th>${now.pull.map((_, axis) => html`<th>${"xyz"[axis]}</th>`)}</tr></thead><tbody>
    ${row(html`<span class="pull">━ ${sayOwn("springs.pull", { count: now.pulling })}</span>`, now.pull)}
    ${row(html`<span class="push">┅ ${sayOwn("springs.push", { count: now.pushing })}</span>`, now.push)}
    ${row(say("springs.sum"), netForce(now))}
    ${
      now.gradient && lab.has("extras")
        ? row(
            say("springs.gradient"),
            now.gradient.map((value) => -value),
          )
        : nothing
    }</tbody></table>
    ${finePrint(
      lab,
      html`${now.exaggeration && now.exaggeration !== 1 ? say("springs.exaggerated", { factor: brief(now.exaggeration) }) : sayOwn("springs.at_rest")}
      ${now.pulling + now.pushing > now.others.length ? say("springs.strongest", { count: now.others.length }) : nothing}
      ${now.frame.used[now.map]?.method === "barnes_hut" ? say("springs.estimate") : nothing}`,
    )}`;

  return () => html`${finePrint(lab, sayOwn("springs.intro"))}
    ${pointPicker(lab)}
    ${answer.value ? table(answer.value) : nothing}
    <div class="row">${button(say("springs.knock"), knockAway)}${lab.has("extras") ? html`<p class="small soft for-keyboards">${say("springs.lasso")}</p>` : nothing}</div>
    ${treeSwitch(lab)}`;
}
