/** While the first slider is held, one point shows the neighbours that it listens to. */
import { lastStep } from "../../model/settings.js";
import { disc, line, ring } from "../../plot/marks.js";

/** @import { Lab } from "../../session/lab.js" */

/** After a key, or when the hand lets go, the links stay for this long. */
const LINGER_MS = 1200;

/** @type {WeakMap<Lab, number>} */
const timers = new WeakMap();

/**
 * @param {Lab} lab
 * @param {boolean} isHeld by a pointer, until `holdSlider` is called again
 */
export function holdSlider(lab, isHeld = false) {
  const { state, view } = lab;
  const frame = state.frame.peek();
  const isFinished = frame && !state.running.peek() && frame.step >= lastStep(frame.settings);
  if (!view.isSliding.peek() && isFinished) view.slidFrom.value = frame;
  view.isSliding.value = true;
  clearTimeout(timers.get(lab));
  if (isHeld) return;
  timers.set(
    lab,
    window.setTimeout(() => {
      view.isSliding.value = false;
    }, LINGER_MS),
  );
}

/**
 * A link's width, and the area of its halo, go by the neighbour's weight.
 * @param {import("#protocol").Links} links
 * @param {CanvasRenderingContext2D} context
 * @param {import("../../plot/camera.js").Projected} points
 * @param {import("../../plot/scatter.js").Look} look
 */
export function drawLinks({ point, neighbors, shares }, context, { x, y, height }, look) {
  const { theme, radius } = look;
  const unit = Math.max(1, height / 500);
  const from = [x[point], y[point]];
  neighbors.forEach((j, k) => {
    context.globalAlpha = 0.22;
    disc(context, x[j], y[j], radius + unit * (2 + 7 * Math.sqrt(shares[k])), theme.accent);
    context.globalAlpha = 0.3 + 0.6 * shares[k];
    line(context, [from, [x[j], y[j]]], theme.accent, unit * (0.5 + 3.5 * shares[k]));
  });
  context.globalAlpha = 1;
  disc(context, from[0], from[1], radius + 2 * unit, theme.accent);
  ring(context, from[0], from[1], radius + 2 * unit, theme.paper);
}
