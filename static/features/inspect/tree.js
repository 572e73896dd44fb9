/** Barnes-Hut's cells, as one point sees them. */

import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { toScreen } from "../../plot/camera.js";
import { disc, line } from "../../plot/marks.js";
import { figures, slider } from "../../ui/controls.js";
import { count } from "../../ui/format.js";
import { setForAllMaps } from "../shared/actions.js";
import { finePrint } from "../shared/fine-print.js";
import { pointPicker, pointView, treeSwitch } from "./point-view.js";

/** @import { Projected } from "../../plot/camera.js" */
/** @import { Look } from "../../plot/scatter.js" */
/** @import { Component } from "../shared/component.js" */
/** @typedef {import("../shared/ask-engine.js").MapAnswer<"cells">} Answer */

const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
];

/**
 * @param {Answer} answer
 * @param {CanvasRenderingContext2D} context
 * @param {Projected} points
 * @param {Look} look
 */
function drawCells(
  { point, corners, widths, centres, masses, frame, map },
  context,
  points,
  { theme },
) {
  const { dims } = frame.settings;
  const from = [points.x[point], points.y[point]];
  /** @param {ArrayLike<number>} place */
  const onScreen = (place) => {
    const offset = Array.from(
      place,
      (value, axis) => value - frame.maps[map].positions[point * dims + axis],
    );
    return toScreen(points, offset).map((value, axis) => value + from[axis]);
  };
  widths.forEach((width, cell) => {
    const [x, y] = onScreen(centres.slice(cell * dims, (cell + 1) * dims));
    context.globalAlpha = 0.25;
    line(context, [from, [x, y]], theme.push);
    context.globalAlpha = 0.85;
    if (dims === 2) {
      const outline = SQUARE.map((sides) =>
        onScreen(sides.map((side, axis) => corners[2 * cell + axis] + side * width)),
      );
      line(context, outline, theme.soft);
    }
    disc(context, x, y, Math.min(12, 2 + 0.45 * Math.sqrt(masses[cell])), theme.push);
  });
  context.globalAlpha = 1;
}

/** @type {Component} */
export default function tree(lab, scope) {
  const { state } = lab;
  const answer = pointView(lab, scope, "cells", drawCells);
  return () => {
    const now = answer.value;
    const others = (state.data.value?.points ?? 1) - 1;
    const isUsed = now?.frame.used[now.map]?.method === "barnes_hut";
    return html`${finePrint(lab, say("tree.intro"))}
      ${pointPicker(lab)}
      ${figures([
        [say("tree.others"), count(others)],
        [say("tree.far"), now ? count(now.widths.length) : "–"],
        [say("tree.near"), now ? count(now.singles) : "–"],
      ])}
      ${slider({ label: "θ", value: state.settings.value.theta, low: 0, high: 1, step: 0.05, onInput: (theta) => setForAllMaps(lab, "theta", theta) })}
      ${finePrint(
        lab,
        html`${say("tree.rule")}
        ${now && !isUsed ? say("tree.unused") : ""}`,
      )}${treeSwitch(lab)}`;
  };
}
