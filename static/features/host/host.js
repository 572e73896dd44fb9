/** A frame's side of the talk with frames.js, which its host page may have. */
import { signal } from "@preact/signals-core";

/** @import { HostStyle } from "../../plot/palette.js" */
/**
 * @typedef {{ type: "tsne-lab:host", lang: string, asked: HostStyle, around: HostStyle, tallest?: number }} Host
 *   `tallest` is the most pixels that the host's window has room for in a map
 */

/** What the page round this frame has said of itself. */
export const host = signal(/** @type {Host | null} */ (null));

/**
 * From the host's first word on, the frame is as tall as its content, and says how tall.
 * @param {import("../../ui/component.js").Scope} scope
 * @param {HTMLElement} element
 */
export function talkToHost(scope, element) {
  if (parent === window) return;
  const observer = new ResizeObserver(() =>
    parent.postMessage(
      { type: "tsne-lab:height", height: Math.ceil(element.getBoundingClientRect().height) },
      "*",
    ),
  );
  scope.listen(window, "message", ({ source, data }) => {
    if (source !== parent || data?.type !== "tsne-lab:host") return;
    host.value = data;
    element.style.height = "auto";
    element.style.setProperty("--tallest", data.tallest ? `${data.tallest}px` : "");
    observer.observe(element);
  });
  scope.onClose(() => observer.disconnect());
  parent.postMessage({ type: "tsne-lab:hello" }, "*");
}
