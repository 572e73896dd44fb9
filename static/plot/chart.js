import { ticks } from "d3-array";
import { line } from "./marks.js";

/** @import { Theme } from "./palette.js" */
/** @typedef {{ range: [number, number], label?: string, ticks?: [number, string][] }} Axis */

/** @param {number} value */
const short = (value) =>
  value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-3)
    ? value.toExponential(0)
    : String(+value.toPrecision(6));

/**
 * Clears a canvas and draws a chart's frame. Returns the scales, and the box that they fill.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 * @param {{ x: Axis, y: Axis, theme: Theme }} options
 */
export function chartFrame(context, width, height, { x, y, theme }) {
  const fontSize = Math.max(
    11,
    0.73 * Number.parseFloat(getComputedStyle(context.canvas).fontSize),
  );
  const box = {
    left: 3 * fontSize,
    right: width - 12,
    top: y.label ? 2 * fontSize : 6,
    bottom: height - (x.label ? 3 : 1.6) * fontSize,
  };
  /**
   * @param {Axis} axis
   * @param {number} from
   * @param {number} to
   * @returns {(value: number) => number}
   */
  const scale =
    ({ range: [low, high] }, from, to) =>
    (value) =>
      from + ((to - from) * (value - low)) / (high - low || 1);
  const toX = scale(x, box.left, box.right);
  const toY = scale(y, box.bottom, box.top);
  context.clearRect(0, 0, width, height);
  Object.assign(context, {
    font: `${fontSize}px ${theme.font}`,
    fillStyle: theme.soft,
    textAlign: "right",
    textBaseline: "middle",
  });
  for (const tick of ticks(...y.range, Math.max(2, (box.bottom - box.top) / (3.5 * fontSize)))) {
    line(
      context,
      [
        [box.left, toY(tick)],
        [box.right, toY(tick)],
      ],
      theme.line,
    );
    context.fillText(short(tick), box.left - 5, toY(tick));
  }
  context.textAlign = "center";
  const even = ticks(...x.range, width / (7 * fontSize));
  for (const [tick, text] of x.ticks ?? even.map((at) => /** @type {const} */ ([at, short(at)]))) {
    const lastFit = width - context.measureText(text).width / 2;
    context.fillText(text, Math.min(toX(tick), lastFit), box.bottom + fontSize);
  }
  if (x.label) context.fillText(x.label, (box.left + box.right) / 2, height - 0.7 * fontSize);
  context.textAlign = "left";
  if (y.label) context.fillText(y.label, 0, 0.7 * fontSize);
  return { toX, toY, box, fontSize };
}
