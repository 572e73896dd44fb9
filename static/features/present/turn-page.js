import { scenesOf } from "../scenes/scenes.js";

/** @import { Lab } from "../../session/lab.js" */

/**
 * Turns to the next scene or, past the last, the next slide of the deck round this frame.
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
  if (view.standIn.peek()?.walk(direction) || scenes.show(scenes.beside(direction))) return true;
  // Keys never leave a frame, so reveal.js is told through its message API. Other hosts ignore it.
  if (mode === "frame" && parent !== window) {
    parent.postMessage(JSON.stringify({ method: direction > 0 ? "next" : "prev" }), "*");
    parent.focus(); // A deck unloads frames that it has passed, and the keys would go with this one.
  }
  return false;
}
