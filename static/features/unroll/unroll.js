/** A picture unrolls into its numbers, and becomes a point of the map. */
import { computed } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { ring } from "../../plot/marks.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { pointRadius, Scatter } from "../../plot/scatter.js";
import { liveCanvas } from "../../ui/canvas.js";
import { button } from "../../ui/controls.js";
import { reducedMotion } from "../../ui/preferences.js";
import { labelColoring } from "../shared/coloring.js";
import { standInForMap } from "../shared/stand-in.js";

/** @import { Pictures } from "#protocol" */
/** @import { Theme } from "../../plot/palette.js" */

const STAGES = ["picture", "numbers", "row", "point"];
const STAGE_MS = 1300;
/** A three, of the digits. */
const USUAL_ROW = 3;
const SMALLEST_NUMBERED = 18;

/** @param {number} share */
function eased(share) {
  const within = Math.max(0, Math.min(1, share));
  return within * within * (3 - 2 * within);
}

/** @type {(from: number[], to: number[], share: number) => number[]} */
const mixed = (from, to, share) => from.map((value, k) => value + (to[k] - value) * share);

/**
 * Each pixel is a cell, on its way from the picture to a row, and from there to a point.
 * @param {CanvasRenderingContext2D} context
 * @param {Pictures} pictures
 * @param {number} row
 * @param {{ at: number, width: number, height: number, point: number[], theme: Theme }} scene `at` counts stages from 0
 */
function drawCells(context, { values, side, channels }, row, { at, width, height, point, theme }) {
  const count = side * side;
  const large = (0.86 * Math.min(width, height)) / side;
  const small = (0.96 * width) / count;
  for (let k = 0; k < count; k++) {
    const ink = values[(row * count + k) * channels] / 255;
    const line = Math.floor(k / side);
    const inPicture = [
      width / 2 + ((k % side) - (side - 1) / 2) * large,
      height / 2 + (line - (side - 1) / 2) * large,
      large,
      large,
    ];
    const inRow = [width / 2 + (k - (count - 1) / 2) * small, height / 2, small, 3 * small];
    const unrolled = mixed(inPicture, inRow, eased(2 * (at - 1) - line / side));
    const [x, y, wide, tall] = mixed(unrolled, [...point, 0, 0], eased(at - 2));
    Object.assign(context, { globalAlpha: ink, fillStyle: theme.ink, strokeStyle: theme.line });
    context.fillRect(x - wide / 2, y - tall / 2, wide, tall);
    context.globalAlpha = eased(at);
    context.strokeRect(x - wide / 2, y - tall / 2, wide, tall);
    if (Math.max(wide, tall) < SMALLEST_NUMBERED) continue;
    Object.assign(context, {
      font: `500 ${Math.min(0.4 * tall, 0.85 * wide)}px ${theme.font}`,
      fillStyle: ink > 0.5 ? theme.paper : theme.ink,
      textAlign: "center",
      textBaseline: "middle",
    });
    context.fillText(String(Math.round(9 * ink)), x, y);
  }
  context.globalAlpha = 1;
}

/** @type {import("../shared/component.js").Component} */
export default function unroll(lab, scope) {
  const { state, view } = lab;
  const stage = computed(() => Math.min(state.settings.value.stage, STAGES.length) - 1);
  const coloring = labelColoring(lab);
  const scatter = new Scatter();
  let at = stage.peek();

  const canvas = liveCanvas(scope, say("panel.unroll"), () => {
    const frame = state.frame.value;
    const pictures = state.pictures.value;
    const theme = view.theme.value;
    const look = { coloring: coloring.value, selection: new Set(), theme };
    const target = stage.value;
    const row = view.pinned.value < 0 ? USUAL_ROW : view.pinned.value;
    let last = performance.now();
    if (!frame || !pictures || row >= frame.data.points) return null;
    return (context, width, height) => {
      const most = reducedMotion.matches ? STAGES.length : (performance.now() - last) / STAGE_MS;
      last = performance.now();
      at += Math.max(-most, Math.min(most, target - at));
      const { positions } = frame.maps[0];
      const fit = fitPoints(positions, frame.settings.dims, width, height);
      const points = project(positions, fit, HOME_CAMERA, width, height);
      const point = [points.x[row], points.y[row]];
      const arrived = eased(2 * at - 5);
      if (arrived) scatter.paint(context, points, { ...look, radius: pointRadius(points, 1) });
      Object.assign(context, { globalAlpha: 1 - arrived, fillStyle: theme.paper, lineWidth: 1 });
      context.fillRect(0, 0, width, height);
      drawCells(context, pictures, row, { at, width, height, point, theme });
      if (at === STAGES.length - 1) {
        const size = Math.min(width, height) / 9;
        const picture = pictureCanvas(pictures, row, theme.ink, theme.paper);
        context.drawImage(picture, point[0] + size / 4, point[1] - size / 2, size, size);
        ring(context, point[0], point[1], size / 7, theme.ink, 3);
      }
      return Math.abs(at - target) > 1e-9;
    };
  });
  canvas.style.cssText = "flex:1;min-height:0";

  /** @param {number} direction */
  function walk(direction) {
    const next = stage.peek() + direction;
    if (STAGES[next]) lab.set({ stage: next + 1 });
    return !!STAGES[next];
  }
  const controls = () => {
    const isLast = stage.value === STAGES.length - 1;
    return html`<div class="buttons">${button(say("step.next"), () => walk(1), { primary: true, disabled: isLast })}${button(say("step.back"), () => walk(-1), { disabled: !stage.value })}</div>`;
  };
  standInForMap(lab, scope, { stage: () => canvas, controls, walk });

  return () => {
    const pictures = state.pictures.value;
    const values = { side: pictures?.side ?? 0, count: (pictures?.side ?? 0) ** 2 };
    const name = STAGES[stage.value];
    if (!pictures)
      return html`<p>${say(state.data.value?.isPartial ? "status.loading" : "unroll.none")}</p>`;
    return html`<h2>${say(`unroll.title.${name}`)}</h2><p>${say(`unroll.story.${name}`, values)}</p>`;
  };
}
