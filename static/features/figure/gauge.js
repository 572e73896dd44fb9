/** The value that changes in a film, beside a picture of its slider. */
import { shapePath } from "../../plot/palette.js";
import { wrapWithin } from "../../plot/wrap.js";

/**
 * @typedef {object} Gauge
 * @property {string} name of the setting, or "step"
 * @property {string} text
 * @property {number} share of the way along
 */

export const GAUGE_HEIGHT = 28;
const KNOB_RADIUS = 6;
/** Of the width. It is fixed, so that the slider keeps still while the text changes. */
const TEXT_SHARE = 0.45;

/**
 * @param {Gauge} gauge
 * @param {number[]} place its left, top and width
 * @param {import("../../plot/palette.js").Theme} theme
 * @param {(text: string) => number} widthOf
 */
export function layOutGauge({ text, share }, [left, top, width], theme, widthOf) {
  const y = top + 0.6 * GAUGE_HEIGHT;
  const x = left + TEXT_SHARE * width;
  const length = (1 - TEXT_SHARE) * width - KNOB_RADIUS;
  /** @param {number} long */
  const bar = (long) => `M0,-2h${long}v4H0z`;
  const [line] = wrapWithin(text, TEXT_SHARE * width - 4 * KNOB_RADIUS, widthOf, 1);
  return {
    text: { text: line, x: left, y },
    keys: [
      { path: bar(length), color: theme.line, x, y },
      { path: bar(share * length), color: theme.accent, x, y },
      { path: shapePath(0, KNOB_RADIUS), color: theme.accent, x: x + share * length, y },
    ],
  };
}
