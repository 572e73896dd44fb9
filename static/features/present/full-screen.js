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
    if (presenting.value) element.shadowRoot?.querySelector("canvas")?.focus();
  });
  scope.listen(element, "fullscreenchange", () => {
    if (document.fullscreenElement !== element) presenting.value = false;
  });
}
