import { say } from "../../locales/say.js";
import { chartFrame } from "../../plot/chart.js";
import { line, shade } from "../../plot/marks.js";

const FARTHEST = 10;

/**
 * Student-t against the Gaussian. The one not in use is dashed.
 * @param {import("../../plot/palette.js").Theme} theme
 * @param {string} [used]
 * @returns {import("../../ui/canvas.js").Paint}
 */
export const kernelChart = (theme, used) => (context, width, height) => {
  const { toX, toY, fontSize } = chartFrame(context, width, height, {
    x: { range: [0, FARTHEST], label: say("break.distance") },
    y: { range: [0, 1] },
    theme,
  });
  /**
   * @param {string} name
   * @param {(d: number) => number} weight
   * @param {string} color
   * @param {number} row
   */
  const draw = (name, weight, color, row) => {
    const path = Array.from({ length: 101 }, (_, k) => (FARTHEST * k) / 100).map((d) => [
      toX(d),
      toY(weight(d)),
    ]);
    const isUsed = (used ?? name) === name;
    if (isUsed) shade(context, path, toY(0), color);
    line(context, path, color, isUsed ? 2.5 : 1.5, isUsed ? [] : [4, 3]);
    Object.assign(context, {
      fillStyle: color,
      font: context.font.replace(/[\d.]+px/, `${1.2 * fontSize}px`),
    });
    context.fillText(say(`break.${name}`), toX(2.1), toY(0.88) + 1.6 * fontSize * row);
  };
  draw("student", (d) => 1 / (1 + d * d), theme.accent, 0);
  draw("gaussian", (d) => Math.exp(-d * d), theme.soft, 1);
};
