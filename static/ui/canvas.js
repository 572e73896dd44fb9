/** @import { Scope } from "./component.js" */
/** @typedef {(context: CanvasRenderingContext2D, width: number, height: number) => unknown} Paint true asks for another frame */

/**
 * A crisp canvas that repaints, once a frame at most, when it is resized or its signals change.
 * @param {Scope} scope
 * @param {string} label what it shows, for screen readers
 * @param {() => Paint | null} prepare reads signals, and returns how to paint their values
 */
export function liveCanvas(scope, label, prepare) {
  const canvas = document.createElement("canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", label);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {Paint | null} */
  let paint = null;
  let width = 0;
  let height = 0;
  let request = 0;

  function repaint() {
    cancelAnimationFrame(request);
    request = 0;
    if (!width || !height) return;
    const across = Math.round(width * devicePixelRatio);
    const down = Math.round(height * devicePixelRatio);
    if (canvas.width !== across || canvas.height !== down)
      Object.assign(canvas, { width: across, height: down });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    if (!paint) context.clearRect(0, 0, width, height);
    else if (paint(context, width, height) === true) request = requestAnimationFrame(repaint);
  }

  const observer = new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    repaint();
  });
  observer.observe(canvas);
  scope.watch(() => {
    paint = prepare();
    request ||= requestAnimationFrame(repaint);
  });
  scope.onClose(() => {
    observer.disconnect();
    cancelAnimationFrame(request);
  });
  return canvas;
}
