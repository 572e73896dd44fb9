import { disc, line, rimmedText } from "./marks.js";
import { canvasOf, spriteOf } from "./pictures.js";

/** @import { Layout, Placed } from "./glyphs.js" */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./camera.js").Projected} points
 * @param {Layout} layout
 * @param {import("./scatter.js").Look} look
 * @param {() => void} [underNames] paints a view's own marks
 */
export function paintGlyphs(context, { width, height }, layout, { theme }, underNames) {
  /** @param {Placed} glyph */
  function paint(glyph) {
    const { x, y, size, color } = glyph;
    if ("pictures" in glyph) {
      const outer = size + 2 * (glyph.border ?? 0);
      context.fillStyle = color;
      if (glyph.border) context.fillRect(x - outer / 2, y - outer / 2, outer, outer);
      const sprite = spriteOf(glyph.pictures, glyph.row, color, theme.paper);
      return context.drawImage(sprite, x - size / 2, y - size / 2, size, size);
    }
    if (glyph.leader) line(context, glyph.leader, color, 1);
    context.font = `${glyph.bold ? 700 : 500} ${size}px ${theme.font}`;
    // A name may lie on points of its own colour.
    const rim = glyph.bold ? 0.4 * size : undefined;
    if (!glyph.badgeRadius) return rimmedText(context, glyph.text, x, y, color, theme, rim);
    disc(context, x, y, glyph.badgeRadius, color);
    rimmedText(context, glyph.text, x, y + 0.05 * size, theme.paper, { ...theme, paper: color });
  }
  if (layout.shading) context.drawImage(canvasOf(layout.shading), 0, 0, width, height);
  layout.points.forEach(paint);
  underNames?.();
  layout.names.forEach(paint);
}
