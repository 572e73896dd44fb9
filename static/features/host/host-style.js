/** What an element's place in someone's page looks like. */

/** @import { HostStyle } from "../../plot/palette.js" */

/** @type {CanvasRenderingContext2D | undefined} */
let pixel;

/** Any colour of CSS as plain rgb(), unless it is mostly clear. @param {string} color */
function solid(color) {
  pixel ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  // Canvases may add noise to what is read from them, so they are asked only when they must be.
  let parts = color.startsWith("rgb") ? color.match(/[\d.]+/g)?.map(Number) : undefined;
  if (!parts) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = color || "transparent";
    pixel.fillRect(0, 0, 1, 1);
    parts = [...pixel.getImageData(0, 0, 1, 1).data].map((x, i) => (i < 3 ? x : x / 255));
  }
  return (parts[3] ?? 1) > 0.5 ? `rgb(${parts.slice(0, 3).join(", ")})` : undefined;
}

/**
 * @param {Element | null} element
 * @returns {string | undefined}
 */
const backdropOf = (element) =>
  element
    ? (solid(getComputedStyle(element).backgroundColor) ?? backdropOf(element.parentElement))
    : undefined;

/**
 * The colours and the type that are in use round an element.
 * @param {Element} element
 * @returns {HostStyle}
 */
export function styleAround(element) {
  const { color, fontFamily } = getComputedStyle(element);
  return { text: solid(color), background: backdropOf(element), font: fontFamily };
}

/** An unseen element that takes on the `--tsne-` colours, and so has a transition whenever one of them, or the text's, changes. */
export function styleProbe() {
  const probe = document.createElement("span");
  probe.style.cssText = `position: absolute; visibility: hidden; transition: all 1ms;
    background-color: var(--tsne-background, transparent);
    border-color: var(--tsne-text, transparent) var(--tsne-accent, transparent)`;
  return probe;
}

/**
 * What the `--tsne-` properties say.
 * @param {Element} probe
 * @returns {HostStyle}
 */
export function styleAsked(probe) {
  const style = getComputedStyle(probe);
  const asked = {
    background: solid(style.backgroundColor),
    text: solid(style.borderTopColor),
    accent: solid(style.borderRightColor),
    font: style.getPropertyValue("--tsne-font").trim(),
  };
  return Object.fromEntries(Object.entries(asked).filter(([, value]) => value));
}
