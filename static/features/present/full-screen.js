import { perLab } from "../shared/per-lab.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/** Browsers end full screen when a window opens. If that is the speaker's notes, the slide stays. */
export const notesWindowOf = perLab(() => ({ hasEndedFullScreen: false }));

/** Starts or ends presenting, or gives a slide back the full screen that it lost. @param {Lab} lab */
export function togglePresenting(lab) {
  const notes = notesWindowOf(lab);
  const { presenting } = lab.view;
  const isRegained = notes.hasEndedFullScreen && presenting.peek() && !document.fullscreenElement;
  notes.hasEndedFullScreen = false;
  if (isRegained) lab.root?.host.requestFullscreen().catch(() => {});
  else presenting.value = !presenting.peek();
}

/**
 * Where full screen isn't allowed, the style sheet fills the window instead.
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {HTMLElement} element
 */
export function followFullScreen(lab, scope, element) {
  const { presenting } = lab.view;
  const notes = notesWindowOf(lab);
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
    if (document.fullscreenElement === element) notes.hasEndedFullScreen = false;
    else if (!notes.hasEndedFullScreen) presenting.value = false;
  });
}
