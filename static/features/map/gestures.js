import { signal } from "@preact/signals-core";
import { hasFormed } from "../../model/recipe.js";
import { orbited } from "../../plot/camera.js";
import { nearestPoint, pointsInside } from "../../plot/picking.js";
import { onDemand } from "../../ui/lazy.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Camera, Projected } from "../../plot/camera.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */
/**
 * @typedef {object} Surface a canvas of points
 * @property {HTMLCanvasElement} canvas
 * @property {Signal<Camera>} camera
 * @property {Signal<[number, number][]>} lasso
 * @property {Projected | null} points as last painted
 * @property {number} map −1 for the picture of the input
 * @property {boolean} isHeld keeps the camera still
 * @typedef {{ move(event: PointerEvent): void, end?(): void }} Drag
 */

const TAP_SLACK = 5;
const zooming = onDemand(() => import("./zoom.js"));

/**
 * Hover, tap, lasso, drag, orbit, pan, wheel and pinch.
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {Surface} surface
 */
export function attachGestures(lab, scope, surface) {
  const { view } = lab;
  const { canvas } = surface;
  /** @type {{ x: number, y: number, point: number, drag: Drag | null, moved: boolean } | null} */
  let press = null;
  /** @param {PointerEvent} event */
  const pointAt = (event) =>
    surface.points
      ? nearestPoint(
          surface.points,
          event.offsetX,
          event.offsetY,
          event.pointerType === "touch" ? 24 : 14,
        )
      : -1;

  scope.listen(canvas, "pointerdown", (/** @type {PointerEvent} */ event) => {
    if (!event.isPrimary || event.button) {
      press?.drag?.end?.();
      press = null;
      return;
    }
    if (surface.map >= 0) view.chosenMap.value = surface.map;
    // Found now: by the time an event reaches the window, its offsets are the whole element's.
    const point = pointAt(event);
    const drag = beginDrag(lab, surface, event, point);
    press = { x: event.clientX, y: event.clientY, point, drag, moved: false };
    if (drag) canvas.setPointerCapture(event.pointerId);
  });
  scope.listen(canvas, "pointermove", (/** @type {PointerEvent} */ event) => {
    if (press) {
      press.moved ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > TAP_SLACK;
      if (press.moved) press.drag?.move(event);
    } else if (event.pointerType !== "touch") view.hovered.value = pointAt(event);
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (press?.moved) press.drag?.end?.();
    else if (press && event.type === "pointerup") {
      view.pinned.value = press.point;
      if (view.pinned.peek() < 0 && view.selection.peek().size) view.selection.value = new Set();
    }
    press = null;
  };
  // A card that a finger has called up goes when the finger goes elsewhere.
  scope.listen(window, "pointerdown", (/** @type {PointerEvent} */ event) => {
    const isElsewhere = !event.composedPath().includes(/** @type {EventTarget} */ (lab.root));
    if (lab.has("truth") && isElsewhere && !view.overlay.peek()) view.pinned.value = -1;
  });
  scope.listen(window, "pointerup", release);
  scope.listen(window, "pointercancel", release);
  scope.listen(canvas, "pointerleave", () => {
    view.hovered.value = -1;
  });
  if (surface.map < 0) return;
  // It is a tenth of an embed's download, and there is little to zoom into before the first step.
  const isWanted = signal(lab.mode === "page");
  scope.listen(canvas, "pointerenter", () => (isWanted.value = true));
  let isAttached = false;
  scope.watch(() => {
    const module = !isAttached && (isWanted.value || hasFormed(lab.state.frame.value)) && zooming();
    if (!module) return;
    module.attachZoom(lab, surface, () => !!press?.drag);
    isAttached = true;
  });
  scope.watch(() => {
    canvas.style.touchAction =
      lab.view.tool.value === "look" &&
      surface.camera.value.zoom <= 1 &&
      !(lab.mode === "page" && lab.state.shown.value.dims === 3)
        ? "pan-y"
        : "none";
  });
}

/**
 * @param {Lab} lab
 * @param {Surface} surface
 * @param {PointerEvent} down
 * @param {number} point
 * @returns {Drag | null}
 */
function beginDrag(lab, surface, down, point) {
  const { state, view } = lab;
  const { points, lasso } = surface;
  if (!points) return null;
  // The canvas's own pixels, as a slide deck may have scaled it.
  const left = down.offsetX;
  const top = down.offsetY;
  if (view.tool.peek() === "lasso" || down.shiftKey) {
    return {
      move: (event) => {
        /** @type {[number, number][]} */
        const begun = lasso.peek().length ? lasso.peek() : [[left, top]];
        lasso.value = [...begun, [event.offsetX, event.offsetY]];
      },
      end: () => {
        if (lasso.peek().length > 2)
          view.selection.value = pointsInside(surface.points ?? points, lasso.peek());
        lasso.value = [];
      },
    };
  }
  const frame = state.frame.peek();
  if (view.tool.peek() === "drag" && point >= 0 && frame?.used[surface.map]) {
    return {
      move: (event) => {
        surface.isHeld = true;
        view.pinned.value = point;
        const right = event.offsetX - left;
        const below = event.offsetY - top;
        lab.displace(
          frame,
          surface.map,
          point,
          points.axes[0].map(
            (x, axis) => (x * right + points.axes[1][axis] * below) / points.scale,
          ),
        );
      },
      end: () => {
        surface.isHeld = false;
        lab.release();
      },
    };
  }
  if (!points.depth || down.altKey) return null;
  const from = surface.camera.peek();
  return {
    move: (event) => {
      surface.camera.value = orbited(
        from,
        (event.offsetX - left) / 150,
        (event.offsetY - top) / 150,
      );
    },
  };
}
