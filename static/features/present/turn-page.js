import { scenesOf } from "../scenes/scenes.js";

/** @import { Lab } from "../../session/lab.js" */

/**
 * Goes to the next click or, past the last, to the next slide of the deck round this frame.
 * @param {Lab} lab
 * @param {number} direction
 * @returns {boolean} whether the key was used up
 */
export function turnPage(lab, direction) {
  const { mode, view } = lab;
  const scenes = scenesOf(lab);
  // The reader of a story scrolls with these keys, and the page round it turns the scenes.
  const isTheirs = mode === "inline" && !lab.state.settings.peek().controls.length;
  if (isTheirs && !view.presenting.peek() && !view.standIn.peek()) return false;
  // The hall would see a ring round whatever was last touched.
  if (view.presenting.peek())
    /** @type {HTMLElement | null | undefined} */ (lab.root?.querySelector(".frame"))?.focus();
  // A view that was opened by hand has its own stages. A scene's are among its clicks.
  const isOfScene = scenes.showing.peek()?.frame.settings.panel === lab.state.settings.peek().panel;
  if ((!isOfScene && view.standIn.peek()?.walk(direction)) || scenes.turn(direction)) return true;
  // Keys never leave a frame, so reveal.js is told through its message API. Other hosts ignore it.
  if (mode === "frame" && parent !== window) {
    parent.postMessage(JSON.stringify({ method: direction > 0 ? "next" : "prev" }), "*");
    parent.focus(); // A deck unloads frames that it has passed, and the keys would go with this one.
  }
  return false;
}
