import { quantile } from "d3-array";
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { rimmedText } from "../../plot/marks.js";
import { classColors, themeFor } from "../../plot/palette.js";
import { paintPaths, pointRadius } from "../../plot/scatter.js";
import { liveCanvas } from "../../ui/canvas.js";
import { isDark } from "../../ui/preferences.js";

/**
 * A flat map that is only looked at, with a name over each group.
 * @param {import("../../ui/component.js").Scope} scope
 * @param {string} label
 * @param {string} names a letter for each group
 * @param {() => { positions: Float32Array, groups: number[] } | null | undefined} content
 */
export const picture = (scope, label, names, content) =>
  liveCanvas(scope, label, () => {
    const now = content();
    const theme = themeFor(isDark.value);
    if (!now) return null;
    const colors = classColors(names.length, isDark.value);
    return (context, width, height) => {
      const fit = fitPoints(now.positions, 2, width, height);
      const points = project(now.positions, fit, { ...HOME_CAMERA, zoom: 0.9 }, width, height);
      const coloring = { colors, of: Int32Array.from(now.groups), shaped: false };
      const radius = Math.max(2, pointRadius(points, 1));
      paintPaths(context, points, { coloring, selection: new Set(), theme, radius });
      Object.assign(context, { font: `600 15px ${theme.font}`, textAlign: "center" });
      [...names].forEach((name, group) => {
        const members = now.groups.flatMap((own, i) => (own === group ? [i] : []));
        const x = quantile(members, 0.5, (i) => points.x[i]);
        const top = quantile(members, 0.1, (i) => points.y[i]);
        if (x && top) rimmedText(context, name, x, top - 12, theme.ink, theme);
      });
    };
  });
