/** The data itself: as it is, if it has up to three dimensions, and else flattened by PCA. */
import { computed, signal } from "@preact/signals-core";
import { extent } from "d3-array";
import { say } from "../../locales/say.js";
import { dimensionsOf } from "../../model/layers.js";
import { HOME_CAMERA, orbited, toScreen } from "../../plot/camera.js";
import { line } from "../../plot/marks.js";
import { reducedMotion } from "../../ui/preferences.js";
import { labelColoring } from "../shared/coloring.js";
import { plot } from "./plot.js";

/** @import { Projected } from "../../plot/camera.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Data } from "../../model/recipe.js" */

/** Leaves room for the box round solid data. */
export const SOLID_ZOOM = 0.78;
/** In radians. @type {Record<string, number[]>} */
const TURNS = {
  ArrowLeft: [-0.15, 0],
  ArrowRight: [0.15, 0],
  ArrowUp: [0, -0.15],
  ArrowDown: [0, 0.15],
};

const RADIANS_A_MS = 0.0004;

/**
 * A box round the points, which shows that they have depth.
 * @param {CanvasRenderingContext2D} context
 * @param {Projected} points
 * @param {Float32Array} positions
 * @param {string} color
 */
export function drawBox(context, points, positions, color) {
  const ranges = [0, 1, 2].map((axis) => extent(positions.filter((_, k) => k % 3 === axis)));
  /** @param {number} corner a bit for each axis */
  const place = (corner) => {
    const [x, y] = toScreen(
      points,
      ranges.map((range, axis) => Number(range[(corner >> axis) & 1]) - positions[axis]),
    );
    return [points.x[0] + x, points.y[0] + y];
  };
  context.globalAlpha = 0.3;
  for (let corner = 0; corner < 8; corner++) {
    for (const bit of [1, 2, 4])
      if (!(corner & bit)) line(context, [place(corner), place(corner | bit)], color);
  }
  context.globalAlpha = 1;
}

/**
 * @param {Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 */
export function inputPlot(lab, scope) {
  const coloring = labelColoring(lab);
  const camera = signal(HOME_CAMERA);
  const isSolid = computed(() => lab.state.data.value?.input?.dims === 3);
  scope.watch(() => {
    camera.value = { ...camera.peek(), zoom: isSolid.value ? SOLID_ZOOM : 1 };
  });
  const { canvas } = plot(lab, scope, {
    label: say("input.label"),
    map: -1,
    camera,
    content() {
      const input = lab.state.data.value?.input;
      const overlay = lab.view.overlay.value;
      if (!input) return null;
      return {
        ...input,
        coloring: coloring.value,
        decorate(context, points, look) {
          if (input.dims === 3) drawBox(context, points, input.positions, look.theme.soft);
          overlay?.(context, points, -1, look);
        },
      };
    },
  });
  scope.watch(() => {
    canvas.style.touchAction = isSolid.value ? "none" : "";
    if (isSolid.value) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
  });
  scope.watch(() => {
    if (!lab.view.presenting.value || !isSolid.value || reducedMotion.matches) return;
    let last = performance.now();
    let request = requestAnimationFrame(function turn(time) {
      if (!canvas.matches(":hover"))
        camera.value = orbited(camera.peek(), RADIANS_A_MS * (time - last), 0);
      last = time;
      request = requestAnimationFrame(turn);
    });
    return () => cancelAnimationFrame(request);
  });
  scope.listen(canvas, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const turn = TURNS[event.key];
    if (!turn) return;
    event.preventDefault();
    camera.value = orbited(camera.peek(), turn[0], turn[1]);
  });
  return canvas;
}

/** @param {Data | null} data */
export function inputTitle(data, layer = 1) {
  if (!data?.input) return say("input.none");
  if (!data.input.plain) return say("input.flattened", { dimensions: dimensionsOf(data, layer) });
  return data.input.dims === 3 ? say("input.solid") : say("input.plain");
}
