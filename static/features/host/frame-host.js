/** A page's side of the talk with a frame that holds the lab. host.js is the frame's side. */
import { styleAround, styleAsked, styleProbe } from "./host-style.js";

/** A window this low is a phone on its side. app/layout.css has the same rule for the element. */
export const LOW_WINDOW = "(height < 480px) and (width >= 560px)";
const SHARE_OF_A_LOW_WINDOW = 0.62;

/** Tells a frame about its place in the page. @param {HTMLIFrameElement} frame */
export function describe(frame) {
  const probe = styleProbe();
  frame.before(probe);
  /** @type {import("./host.js").Host} */
  const message = {
    type: "tsne-lab:host",
    lang: frame.closest("[lang]")?.getAttribute("lang") ?? "",
    asked: styleAsked(probe),
    around: styleAround(frame),
    tallest: matchMedia(LOW_WINDOW).matches ? SHARE_OF_A_LOW_WINDOW * innerHeight : undefined,
  };
  probe.remove();
  frame.contentWindow?.postMessage(message, "*");
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {{ type?: string, height?: number } | null} message from that frame
 */
export function answer(frame, message) {
  if (message?.type === "tsne-lab:hello") describe(frame);
  if (message?.type === "tsne-lab:height" && Number(message.height) > 0)
    frame.style.height = `${Number(message.height)}px`;
}
