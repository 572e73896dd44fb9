/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/**
 * Where full screen isn't allowed, the style sheet fills the window instead.
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {HTMLElement} element
 */
export function followFullScreen({ view: { presenting } }, scope, element) {
  scope.watch(() => {
    const isFull = document.fullscreenElement === element;
    if (presenting.value && !isFull) element.requestFullscreen?.().catch(() => {});
    if (!presenting.value && isFull) document.exitFullscreen();
    if (!presenting.value) return;
    // The button that was pressed would stay in sight, and take the space bar.
    const root = element.shadowRoot;
    /** @type {HTMLElement} */ (
      root?.querySelector("canvas") ?? root?.querySelector(".frame")
    )?.focus();
  });
  scope.listen(element, "fullscreenchange", () => {
    if (document.fullscreenElement !== element) presenting.value = false;
  });
}
