/** For a page with the lab in iframes: fits each to its content, and lends it the page's style and language. */
import { styleAround, styleAsked, styleProbe } from "../features/host/host-style.js";

/** @type {Set<HTMLIFrameElement>} */
const known = new Set();

/** @param {HTMLIFrameElement} frame */
function describe(frame) {
  const probe = styleProbe();
  frame.before(probe);
  const lang = frame.closest("[lang]")?.getAttribute("lang") ?? "";
  const message = {
    type: "tsne-lab:host",
    lang,
    asked: styleAsked(probe),
    around: styleAround(frame),
  };
  probe.remove();
  frame.contentWindow?.postMessage(message, "*");
}

addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find(
    ({ contentWindow }) => contentWindow === source,
  );
  if (!frame?.hasAttribute("data-tsne-lab")) return;
  known.add(frame);
  if (data?.type === "tsne-lab:hello") describe(frame);
  if (data?.type === "tsne-lab:height" && data.height > 0)
    frame.style.height = `${Number(data.height)}px`;
});

// Frames that spoke before this script came are told now, and all of them when the page changes its colours.
for (const frame of document.querySelectorAll("iframe[data-tsne-lab]"))
  describe(/** @type {HTMLIFrameElement} */ (frame));
const watcher = styleProbe();
watcher.addEventListener("transitionend", () => known.forEach(describe));
(document.body ?? document.documentElement).append(watcher);
