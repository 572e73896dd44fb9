/** For a page with the lab in iframes: fits each to its content, and lends it the page's style and language. */
import { answer, describe, LOW_WINDOW } from "../features/host/frame-host.js";
import { styleProbe } from "../features/host/host-style.js";

/** @type {Set<HTMLIFrameElement>} */
const known = new Set();

addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find(
    ({ contentWindow }) => contentWindow === source,
  );
  if (!frame?.hasAttribute("data-tsne-lab")) return;
  known.add(frame);
  answer(frame, data);
});

// Frames that spoke before this script came are told now, and all of them when the page changes its colours or is turned.
for (const frame of document.querySelectorAll("iframe[data-tsne-lab]"))
  describe(/** @type {HTMLIFrameElement} */ (frame));
matchMedia(LOW_WINDOW).addEventListener("change", () => known.forEach(describe));
const watcher = styleProbe();
watcher.addEventListener("transitionend", () => known.forEach(describe));
(document.body ?? document.documentElement).append(watcher);
