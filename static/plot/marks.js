/** Small things drawn over a map. */

/** @import { Theme } from "./palette.js" */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} color
 */
export function ring(context, x, y, radius, color, lineWidth = 2) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.strokeStyle = color;
  context.lineWidth = lineWidth;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} path
 * @param {string} color
 * @param {number[]} [dash]
 */
export function line(context, path, color, lineWidth = 1, dash = []) {
  context.beginPath();
  for (const [x, y] of path) context.lineTo(x, y);
  context.strokeStyle = color;
  context.lineWidth = lineWidth;
  context.lineJoin = "round";
  context.setLineDash(dash);
  context.stroke();
  context.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} from
 * @param {number[]} offset
 * @param {string} color
 */
export function arrow(context, [x, y], [dx, dy], color, lineWidth = 3) {
  const tipX = x + dx;
  const tipY = y + dy;
  const angle = Math.atan2(dy, dx);
  const head = Math.min(11, Math.hypot(dx, dy));
  /** @param {number} turn */
  const barb = (turn) => [
    tipX - head * Math.cos(angle + turn),
    tipY - head * Math.sin(angle + turn),
  ];
  line(context, [[x, y], [tipX, tipY], barb(0.45), [tipX, tipY], barb(-0.45)], color, lineWidth);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string | CanvasGradient} color
 */
export function disc(context, x, y, radius, color) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

/**
 * Centred text, with a rim of paper so that it reads over points.
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} color
 * @param {Theme} theme
 */
export function rimmedText(context, text, x, y, color, theme, rim = 3.5) {
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    lineJoin: "round",
    lineWidth: rim,
    strokeStyle: theme.paper,
    fillStyle: color,
  });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

/**
 * A faint fill between a curve and its floor.
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} path
 * @param {number} floor
 * @param {string} color
 */
export function shade(context, path, floor, color) {
  if (!path.length) return;
  context.beginPath();
  for (const [x, y] of [[path[0][0], floor], ...path, [path[path.length - 1][0], floor]])
    context.lineTo(x, y);
  Object.assign(context, { fillStyle: color, globalAlpha: 0.12 });
  context.fill();
  context.globalAlpha = 1;
}
