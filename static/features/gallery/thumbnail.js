import { DATA_SETS } from "#catalogue";
import { THUMBNAILS } from "#thumbnails";
import { toClasses } from "../../model/labels.js";
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { shortened } from "../../plot/glyphs.js";
import { rimmedText } from "../../plot/marks.js";
import { colorColumn } from "../../plot/palette.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { paintPaths } from "../../plot/scatter.js";

/** @import { Paint } from "../../ui/canvas.js" */

/**
 * A glimpse of a gallery set.
 * @param {string} name
 * @param {import("../../plot/palette.js").Theme} theme
 * @returns {Paint}
 */
export const thumbnail = (name, theme) => (context, width, height) => {
  const { positions, dims, columns, color, pictures } = THUMBNAILS[name];
  const flat = Float32Array.from(positions);
  const n = positions.length / dims;
  const cells = columns[color]?.values;
  const column = cells
    ? {
        values:
          typeof cells[0] === "number" ? Float64Array.from(cells.map(Number)) : cells.map(String),
      }
    : null;
  const coloring = colorColumn(column, toClasses(column), theme.isDark, false);
  if (DATA_SETS[name].drawn_as === "dots") {
    const points = project(
      flat,
      fitPoints(flat, dims, width + 14, height + 14),
      HOME_CAMERA,
      width,
      height,
    );
    return paintPaths(context, points, { coloring, selection: new Set(), theme, radius: 1.6 });
  }
  context.clearRect(0, 0, width, height);
  context.font = `12px ${theme.font}`;
  const side = Math.sqrt((pictures?.length ?? 0) / n);
  const drawings = pictures && { values: Uint8Array.from(pictures), side, channels: 1 };
  const across = pictures ? 3 : DATA_SETS[name].model ? 1 : 2;
  const wide = width / across;
  const tall = height / (n / across);
  for (let i = 0; i < n; i++) {
    const x = ((i % across) + 0.5) * wide;
    const y = (Math.floor(i / across) + 0.5) * tall;
    const picture = drawings && pictureCanvas(drawings, i, theme.ink, theme.paper);
    if (picture) context.drawImage(picture, x - 0.4 * tall, y - 0.4 * tall, 0.8 * tall, 0.8 * tall);
    else
      rimmedText(
        context,
        shortened(String(columns[0].values[i]), width / 6.5),
        x,
        y,
        theme.ink,
        theme,
      );
  }
};
