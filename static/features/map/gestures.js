import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { orbited, ZOOM_RANGE } from "../../plot/camera.js";
import { nearestPoint, pointsInside } from "../../plot/picking.js";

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
    if (lab.figure && isElsewhere && !view.overlay.peek()) view.pinned.value = -1;
  });
  scope.listen(window, "pointerup", release);
  scope.listen(window, "pointercancel", release);
  scope.listen(canvas, "pointerleave", () => {
    view.hovered.value = -1;
  });
  if (surface.map >= 0) attachZoom(lab, scope, surface, () => !!press?.drag);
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

/**
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {Surface} surface
 * @param {() => boolean} isDragging
 */
function attachZoom(lab, scope, { canvas, camera }, isDragging) {
  const target = select(canvas);
  const size = () => ({
    x: canvas.clientWidth / 2,
    y: canvas.clientHeight / 2,
    side: Math.min(canvas.clientWidth, canvas.clientHeight),
  });
  const behaviour = zoom()
    .scaleExtent(ZOOM_RANGE)
    .filter((event) => {
      // The page's own scrolling comes first: a plain wheel or one finger isn't taken from it.
      const page = document.documentElement;
      const canScroll = lab.mode !== "page" || page.scrollHeight > page.clientHeight;
      if (event.type === "wheel")
        return event.ctrlKey || event.metaKey || !canScroll || lab.view.presenting.peek();
      if (event.type === "touchstart")
        return event.touches.length > 1 || (camera.peek().zoom > 1 && !isDragging());
      return !event.button && !isDragging();
    })
    .on("zoom", ({ transform: { k, x, y } }) => {
      const centre = size();
      camera.value = {
        ...camera.peek(),
        zoom: k,
        x: (x + (k - 1) * centre.x) / centre.side,
        y: (y + (k - 1) * centre.y) / centre.side,
      };
    });
  // Buttons, keys and other maps move the camera too, so d3's copy is set before each gesture.
  const sync = () => {
    const { zoom: k, x, y } = camera.peek();
    const centre = size();
    target.property(
      "__zoom",
      zoomIdentity
        .translate(x * centre.side - (k - 1) * centre.x, y * centre.side - (k - 1) * centre.y)
        .scale(k),
    );
  };
  for (const type of ["pointerdown", "wheel"])
    canvas.addEventListener(type, sync, { passive: true });
  target.call(/** @type {any} */ (behaviour)).on("dblclick.zoom", null);
  scope.watch(() => {
    canvas.style.touchAction =
      lab.view.tool.value === "look" &&
      camera.value.zoom <= 1 &&
      !(lab.mode === "page" && lab.state.shown.value.dims === 3)
        ? "pan-y"
        : "none";
  });
}
