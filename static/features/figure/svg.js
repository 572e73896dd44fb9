import { shapePath } from "../../plot/palette.js";
import { canvasOf, pictureCanvas } from "../../plot/pictures.js";
import { eachMark } from "../../plot/scatter.js";
import { ruler } from "../../plot/wrap.js";
import { TEXT_SIZE, UNITS_PER_MM } from "./figure.js";
import { fontFaceRule } from "./typeface.js";

/** @import { Figure } from "./figure.js" */

/** XML has no way to write these, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/**
 * Built as a document, so that text can only ever be text.
 * @param {Element | null} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function add(parent, name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes))
    element.setAttribute(key, typeof value === "number" ? String(+value.toFixed(2)) : value);
  element.textContent = text.replace(NOT_XML, "\ufffd");
  parent?.append(element);
  return element;
}

/** @param {Figure} figure */
export function figureToSvg({ width, height, theme, maps, texts, keys }) {
  const size = { width, height };
  const root = add(null, "svg", {
    width: `${width / UNITS_PER_MM}mm`,
    height: `${height / UNITS_PER_MM}mm`,
    viewBox: `0 0 ${width} ${height}`,
    "font-family": theme.font,
  });
  add(root, "style", {}, fontFaceRule.peek());
  /**
   * A program that ignores the face above still fits each text to its measured width.
   * @param {string} text
   * @param {number} size
   * @param {number} weight
   */
  const fontOf = (text, size, weight) => ({
    "font-size": size,
    "font-weight": weight,
    textLength: ruler(`${weight} ${size}px ${theme.font}`)(text),
    lengthAdjust: "spacingAndGlyphs",
  });
  add(root, "rect", { ...size, fill: theme.paper });
  /**
   * @param {number} x
   * @param {number} y
   */
  const at = (x, y) => `translate(${x.toFixed(2)} ${y.toFixed(2)})`;

  for (const { x, y, points, look, glyphs } of maps) {
    const pane = add(root, "svg", { x, y, width: points.width, height: points.height });
    eachMark(points, look, (i, color, shape, scale, opacity) => {
      const cx = points.x[i];
      const cy = points.y[i];
      const r = look.radius * scale;
      const paint = { fill: look.coloring.colors[color], opacity };
      if (shape) add(pane, "path", { d: shapePath(shape, r), transform: at(cx, cy), ...paint });
      else add(pane, "circle", { cx, cy, r, ...paint });
    });
    if (glyphs.shading)
      add(pane, "image", {
        href: canvasOf(glyphs.shading).toDataURL(),
        width: points.width,
        height: points.height,
        preserveAspectRatio: "none",
      });
    for (const glyph of [...glyphs.points, ...glyphs.names]) {
      const { size, color } = glyph;
      if ("pictures" in glyph) {
        const outer = size + 2 * (glyph.border ?? 0);
        const corner = { x: glyph.x - outer / 2, y: glyph.y - outer / 2 };
        if (glyph.border)
          add(pane, "rect", { ...corner, width: outer, height: outer, fill: color });
        const href = pictureCanvas(glyph.pictures, glyph.row, color, theme.paper).toDataURL();
        add(pane, "image", {
          href,
          x: glyph.x - size / 2,
          y: glyph.y - size / 2,
          width: size,
          height: size,
        });
        continue;
      }
      if (glyph.leader)
        add(pane, "path", {
          d: `M${glyph.leader.join("L")}`,
          stroke: color,
          "stroke-width": 0.7,
        });
      const { badgeRadius } = glyph;
      if (badgeRadius)
        add(pane, "circle", { cx: glyph.x, cy: glyph.y, r: badgeRadius, fill: color });
      const [ink, ground] = badgeRadius ? [theme.paper, color] : [color, theme.paper];
      const rim = {
        stroke: ground,
        "stroke-width": 3.5,
        "stroke-linejoin": "round",
        "paint-order": "stroke",
      };
      const font = { ...fontOf(glyph.text, size, glyph.bold ? 700 : 500), "text-anchor": "middle" };
      add(
        pane,
        "text",
        { x: glyph.x, y: glyph.y + 0.35 * size, fill: ink, ...font, ...rim },
        glyph.text,
      );
    }
  }
  for (const { path, color, x, y } of keys)
    add(root, "path", { d: path, fill: color, transform: at(x, y) });
  for (const { text, x, y, size } of texts)
    add(
      root,
      "text",
      {
        x,
        y: y + 0.35 * (size ?? TEXT_SIZE),
        ...fontOf(text, size ?? TEXT_SIZE, size ? 700 : 400),
        fill: theme.ink,
      },
      text,
    );
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}
