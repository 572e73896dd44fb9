import { signal } from "@preact/signals-core";
import { easeFit, fitPoints, project } from "../../plot/camera.js";
import { Glide } from "../../plot/glide.js";
import { Leap } from "../../plot/leap.js";
import { line, ring } from "../../plot/marks.js";
import { pointRadius, Scatter } from "../../plot/scatter.js";
import { liveCanvas } from "../../ui/canvas.js";
import { reducedMotion } from "../../ui/preferences.js";
import { attachGestures } from "./gestures.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Camera, Fit, Projected } from "../../plot/camera.js" */
/** @import { Coloring } from "../../plot/palette.js" */
/** @import { Look } from "../../plot/scatter.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Surface } from "./gestures.js" */
/** @import { Scope } from "../../ui/component.js" */
/**
 * @typedef {object} Content
 * @property {Float32Array} positions
 * @property {number} dims
 * @property {Coloring} coloring
 * @property {number} [dotScale]
 * @property {(context: CanvasRenderingContext2D, points: Projected, look: Look) => boolean | void} [decorate] true asks for another frame
 */

/** With more coordinates, the extra paints would slow the run. */
const MOST_GLIDING = 4000;
const MOST_EASED = 50_000;

/**
 * A canvas of points that shares its hover and selection with every other.
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {{ label: string, map: number, camera: Signal<Camera>, content(): Content | null }} options
 */
export function plot(lab, scope, { label, map, camera, content }) {
  const { state, view } = lab;
  const scatter = new Scatter();
  const glide = new Glide();
  const leap = new Leap();
  const lasso = signal(/** @type {[number, number][]} */ ([]));
  /** @type {{ fit: Fit, time: number, key: string } | null} */
  let last = null;

  const canvas = liveCanvas(scope, label, () => {
    const now = content();
    if (!now) return null;
    const seen = camera.value;
    const theme = view.theme.value;
    const selection = state.lit.value;
    // A pinned card keeps its ring. A view is about one point, and has no cards.
    const carded = view.overlay.value ? -1 : view.pinned.value;
    const ringed = [carded, state.focused.value].filter((point) => point >= 0);
    const outline = lasso.value;
    const leaps = reducedMotion.matches || map < 0 ? 0 : view.leaps.value;
    const boost = view.presenting.value ? 1.3 : 1;
    return (context, width, height) => {
      const mayGlide =
        state.running.peek() && !reducedMotion.matches && now.positions.length <= MOST_GLIDING;
      const positions = glide.towards(now.positions, mayGlide, performance.now());
      const target = fitPoints(positions, now.dims, width, height);
      const time = performance.now();
      const key = [now.positions.length, now.dims, width, height, leaps].join();
      const mayEase = !reducedMotion.matches && positions.length <= MOST_EASED;
      let fit = target;
      if (last?.key === key && surface.isHeld) fit = last.fit;
      // Easing between the leaps of a jump would only take the processor from Python.
      else if (last?.key === key && mayEase && !state.isJumping.peek())
        fit = easeFit(last.fit, target, Math.min(50, time - last.time));
      last = { fit, time, key };

      const resting = project(positions, fit, seen, width, height);
      const points = leap.towards(resting, leaps, time);
      const look = {
        coloring: now.coloring,
        selection,
        theme,
        radius: boost * (now.dotScale ?? 1) * pointRadius(points, seen.zoom),
      };
      surface.points = points;
      if (map >= 0) view.pane = { width, height };
      scatter.paint(context, points, look, map < 0 ? 1 : state.mapCount.peek());
      const isMoving = now.decorate?.(context, points, look);
      for (const point of new Set(ringed))
        ring(context, points.x[point], points.y[point], look.radius + 5, theme.ink);
      if (outline.length) line(context, [...outline, outline[0]], theme.accent, 1.5, [4, 3]);
      return isMoving || fit !== target || positions !== now.positions || points !== resting;
    };
  });
  /** @type {Surface} */
  const surface = { canvas, camera, lasso, map, points: null, isHeld: false };
  attachGestures(lab, scope, surface);
  return surface;
}
