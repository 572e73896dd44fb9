/** Pan, wheel and pinch. */
import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { ZOOM_RANGE } from "../../plot/camera.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Surface } from "./gestures.js" */

/**
 * @param {Lab} lab
 * @param {Surface} surface
 * @param {() => boolean} isDragging
 */
export function attachZoom(lab, { canvas, camera }, isDragging) {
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
}
