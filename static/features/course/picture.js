import { cross, least, median, range } from "d3-array";
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { disc, rimmedText, ring } from "../../plot/marks.js";
import { classColors, themeFor } from "../../plot/palette.js";
import { paintPaths, pointRadius } from "../../plot/scatter.js";
import { liveCanvas } from "../../ui/canvas.js";
import { isDark } from "../../ui/preferences.js";

/**
 * @typedef {ReturnType<typeof project>} Points
 * @typedef {(points: Points, members: number[]) => number[]} Placer where a group's name goes
 */

/** From a name's middle to the nearest point, in pixels. */
const CLEARANCE = 13;
/** Nearest first, and of those, straight up first. */
const OFFSETS = cross(range(CLEARANCE + 1, 70, 4), [0, 1, -1, 2, -2, 3, -3, 4], (reach, turn) => [
  reach * Math.sin((turn * Math.PI) / 4),
  -reach * Math.cos((turn * Math.PI) / 4),
]);

/** On the group's middle, where it doesn't jump about as the map moves. @type {Placer} */
export const over = ({ x, y }, members) =>
  [x, y].map((along) => Number(median(members, (i) => along[i])));

/** In the nearest free place. @type {Placer} */
export function beside(points, members) {
  const { x, y, width, height } = points;
  const [middleX, middleY] = over(points, members);
  // The middle of an arc isn't on it.
  const from = Number(least(members, (i) => Math.hypot(x[i] - middleX, y[i] - middleY)));
  const places = OFFSETS.map(([dx, dy]) => [x[from] + dx, y[from] + dy]);
  const free = places.find(
    ([left, top]) =>
      Math.min(left, top, width - left, height - top) > CLEARANCE / 2 &&
      x.every((_, i) => Math.hypot(x[i] - left, y[i] - top) > CLEARANCE),
  );
  return free ?? places[0];
}

/**
 * A flat map that is only looked at, with a name for each group.
 * @param {import("../../ui/component.js").Scope} scope
 * @param {string} label
 * @param {string} names a letter for each group
 * @param {Placer} place
 * @param {() => { positions: Float32Array, groups: number[] } | null | undefined} content
 */
export const picture = (scope, label, names, place, content) =>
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
        if (!members.length) return;
        if (members.length === 1) {
          // One point would be lost among a cluster's.
          const [x, y] = [points.x[members[0]], points.y[members[0]]];
          disc(context, x, y, 4, colors[group]);
          ring(context, x, y, 5, theme.ink, 1.5);
        }
        const [x, y] = place(points, members);
        rimmedText(context, name, x, y, theme.ink, theme);
      });
    };
  });
