/** The maps on screen as one figure, with their titles and a legend, to paint or to write as SVG. */
import { gray } from "d3-color";
import { schemeTableau10 } from "d3-scale-chromatic";
import { say } from "../../locales/say.js";
import { methodsOf } from "../../model/methods.js";
import { comparedName } from "../../model/settings.js";
import { fitPoints, project } from "../../plot/camera.js";
import { dotScale, GlyphLayout } from "../../plot/glyphs.js";
import { colorColumn, colorNumbers, themeFor } from "../../plot/palette.js";
import { pointRadius } from "../../plot/scatter.js";
import { ruler, wrap } from "../../plot/wrap.js";
import { glyphsFor } from "../map/glyphs.js";
import { sentenceGlyphs } from "../map/typed-sentences.js";
import { mapColoring } from "../shared/coloring.js";
import { columnTitle, mapTitle, methodName, settingText } from "../shared/wording.js";
import { LINE, layOutLegend } from "./figure-legend.js";

/** @import { Fit } from "../../plot/camera.js" */
/** @import { Coloring } from "../../plot/palette.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Key, Text } from "./figure-legend.js" */
/** @typedef {ReturnType<typeof layOutFigure>} Figure */

/** In millimetres: the two columns of a journal's page. */
export const STANDARD_STYLE = {
  width: 180,
  height: 120,
  title: "",
  pointScale: 1,
  palette: "screen",
  hasTags: true,
  hasFooting: true,
};
export const PALETTES = ["screen", "safe", "tableau", "grey"];
/** Text is 7 points tall at any size of figure. */
export const UNITS_PER_MM = 16 / 3;
export const TEXT_SIZE = 13;
const TITLE_SIZE = 17;
const MARGIN = 10;
const GREYS = ["#111111", "#999999", "#555555", "#c0c0c0"];

/**
 * All but the screen's own are for white paper.
 * @param {Lab} lab
 * @param {number} map
 * @param {string} palette
 * @returns {Coloring}
 */
function coloringFor(lab, map, palette) {
  const shown = mapColoring(lab, map).peek();
  const tint = lab.view.tint.peek();
  if (palette === "screen") return shown;
  if (!shown.of) return { ...shown, colors: [GREYS[2]] };
  const safe =
    tint && (tint.map ?? map) === map
      ? colorNumbers(tint.values, false, tint.range)
      : colorColumn(lab.state.column.peek(), lab.state.classes.peek(), false, shown.shaped);
  if (palette === "safe" || (safe.range && palette === "tableau")) return safe;
  const last = safe.colors.length - 2;
  /**
   * @param {string} color
   * @param {number} k
   */
  const grey = (color, k) =>
    !safe.range
      ? GREYS[k % GREYS.length]
      : k > last
        ? color
        : gray(85 - (80 * k) / last).formatHex();
  if (palette === "grey") return { ...safe, colors: safe.colors.map(grey), shaped: !safe.range };
  return { ...safe, colors: safe.colors.map((color, k) => schemeTableau10[k] ?? color) };
}

/**
 * A zoomed or panned map keeps all that the screen shows of it, whatever the figure's shape.
 * @param {Lab} lab
 * @param {Float32Array} positions
 * @param {number} dims
 * @param {number} width
 * @param {number} height
 */
function framing({ view }, positions, dims, width, height) {
  const camera = view.camera.peek();
  const { pane } = view;
  if (camera.zoom === 1 && !camera.x && !camera.y)
    return { camera, fit: fitPoints(positions, dims, width, height) };
  const { centre, reach } = fitPoints(positions, dims, pane.width, pane.height);
  const scale = Math.min(width / pane.width, height / pane.height);
  const pan = (scale * Math.min(pane.width, pane.height)) / Math.min(width, height);
  return {
    camera: { ...camera, x: camera.x * pan, y: camera.y * pan },
    fit: { centre, reach: reach / scale },
  };
}

/** @param {Frame} frame */
function footing(frame) {
  const { settings } = frame;
  const compared = comparedName(settings);
  const sliders = methodsOf(settings).flatMap((method) => method.sliders.map(({ name }) => name));
  return [
    ...(compared === "algorithm" ? [] : [methodName(frame)]),
    ...sliders.filter((name) => name !== compared).map((name) => settingText(name, settings[name])),
    ...(settings.supervise ? [settingText("supervise", settings.supervise)] : []),
    say("figure.step", { step: frame.step }),
  ].join(" · ");
}

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {typeof STANDARD_STYLE} style
 * @param {{ steady(fit: Fit, map: number): Fit, layouts: GlyphLayout[] }} [film] what its frames share
 */
export function layOutFigure(lab, frame, style, film) {
  const { state, view } = lab;
  const [width, height] = [style.width, style.height].map((mm) => mm * UNITS_PER_MM);
  const theme =
    style.palette === "screen"
      ? { ...view.theme.peek(), font: themeFor(false).font }
      : { ...themeFor(false), paper: "#ffffff", ink: "#000000" };
  const [plain, large] = [`${TEXT_SIZE}px`, `700 ${TITLE_SIZE}px`].map((font) =>
    ruler(`${font} ${theme.font}`),
  );
  const room = width - 2 * MARGIN;
  const heading = style.title ? wrap(style.title, room, large) : [];
  // A supervised map must always say so.
  const foot =
    style.hasFooting || frame.settings.supervise ? wrap(footing(frame), room, plain) : [];
  const top = MARGIN / 2 + 1.3 * TITLE_SIZE * heading.length;
  const bottom = height - MARGIN / 2 - LINE * foot.length;
  const legend = layOutLegend(
    columnTitle(frame.settings, (view.tint.peek() ?? state.column.peek())?.name ?? ""),
    state.classes.peek()?.names ?? [],
    coloringFor(lab, state.activeMap.peek(), style.palette),
    [width, bottom - top - MARGIN],
    plain,
  );
  /**
   * @template {{ x: number, y: number }} Item
   * @param {Item} item
   */
  const inCorner = (item) => ({
    ...item,
    x: item.x + width - legend.width,
    y: item.y + top + MARGIN / 2,
  });
  /** @type {Text[]} */
  const texts = [
    ...heading.map((text, k) => ({
      text,
      x: MARGIN,
      y: MARGIN / 2 + 1.3 * TITLE_SIZE * (k + 0.6),
      size: TITLE_SIZE,
    })),
    ...legend.texts.map(inCorner),
    ...foot.map((text, k) => ({ text, x: MARGIN, y: bottom + LINE * (k + 0.5) })),
  ];
  /** @type {Key[]} */
  const keys = legend.keys.map(inCorner);

  const shown = glyphsFor(lab);
  const glyphs = {
    ...shown,
    size: TEXT_SIZE,
    ...(!style.hasTags && { names: undefined, isShaded: false }),
  };
  const count = frame.maps.length;
  const across = count === 4 ? 2 : Math.min(3, count);
  const [wide, tall] = [
    (width - legend.width - MARGIN) / across,
    (bottom - top) / Math.ceil(count / across),
  ].map((size) => Math.max(2 * LINE, Math.floor(size)));
  const titles = frame.maps.map((_, map) =>
    count > 1 ? wrap(mapTitle(frame, map), wide - MARGIN, plain) : [],
  );
  const head = Math.min(tall - LINE, LINE * Math.max(...titles.map((lines) => lines.length)));
  const maps = frame.maps.map(({ positions }, map) => {
    const x = (map % across) * wide;
    const y = Math.floor(top) + Math.floor(map / across) * tall + head;
    const { camera, fit } = framing(lab, positions, frame.settings.dims, wide, tall - head);
    const points = project(positions, film?.steady(fit, map) ?? fit, camera, wide, tall - head);
    const radius = style.pointScale * dotScale(glyphs) * pointRadius(points, camera.zoom);
    const look = {
      coloring: coloringFor(lab, map, style.palette),
      theme,
      selection: state.lit.peek(),
      radius,
      isPrint: !film,
    };
    texts.push(
      ...titles[map].map((text, k) => ({ text, x: x + MARGIN, y: y - head + LINE * (k + 0.6) })),
    );
    if (count > 1)
      keys.push({
        path: `M0,0h${wide}v${-tall}h-1v${tall - 1}H0z`,
        color: theme.line,
        x,
        y: y - head + tall,
      });
    const layout = film?.layouts[map] ?? new GlyphLayout();
    const placed = layout.place(points, look, glyphs);
    const names = [...placed.names, ...sentenceGlyphs(lab, frame, map, points, look, TEXT_SIZE)];
    return { x, y, points, look, glyphs: { ...placed, names } };
  });
  return { width, height, theme, maps, texts, keys };
}
