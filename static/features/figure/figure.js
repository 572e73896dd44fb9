/** The maps on screen as one figure, with their titles and a legend, to paint or to write as SVG. */
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { GlyphLayout } from "../../plot/glyph-layout.js";
import { dotScale } from "../../plot/glyphs.js";
import { themeFor } from "../../plot/palette.js";
import { pointRadius } from "../../plot/scatter.js";
import { ruler, wrap } from "../../plot/wrap.js";
import { SOLID_ZOOM } from "../map/input-plot.js";
import { sentenceGlyphs } from "../map/typed-sentences.js";
import { mapTitle } from "../shared/wording.js";
import { appearanceOf } from "./appearance.js";
import { LINE, layOutLegend } from "./figure-legend.js";
import { footing } from "./footing.js";
import { GAUGE_HEIGHT, layOutGauge } from "./gauge.js";

/** @import { Links } from "#protocol" */
/** @import { Fit, Projected } from "../../plot/camera.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Key, Text } from "./figure-legend.js" */
/**
 * @typedef {ReturnType<typeof layOutFigure>} Figure
 * @typedef {typeof STANDARD_STYLE} Style
 * @typedef {{ steady(fit: Fit): Fit, travel(points: Projected): Projected, layout: GlyphLayout }} MovingPane
 *
 * @typedef {object} InFilm what a film's frame has that a still figure lacks
 * @property {import("./appearance.js").Appearance} appearance
 * @property {import("./gauge.js").Gauge} gauge
 * @property {MovingPane[]} panes which remember the frames before
 * @property {(Links | undefined)[]} links by map
 * @property {string} dataTitle of the data beside the maps, or "" to leave it out
 */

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
/** Text is 7 points tall at any size of figure. */
export const UNITS_PER_MM = 16 / 3;
export const TEXT_SIZE = 13;
const TITLE_SIZE = 17;
const MARGIN = 10;
const FEW_POINTS = 2000;
/** @type {import("../../plot/glyphs.js").Layout} */
const NO_GLYPHS = { points: [], names: [] };
const SOLID_CAMERA = { ...HOME_CAMERA, zoom: SOLID_ZOOM };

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

/**
 * The maps, after the data if it has a title. That is map −1.
 * @param {Frame} frame
 * @param {string} [dataTitle]
 */
export function panesOf(frame, dataTitle) {
  const { input } = frame.data;
  const { dims } = frame.settings;
  return [
    ...(dataTitle && input ? [{ ...input, map: -1, title: dataTitle }] : []),
    ...frame.maps.map(({ positions }, map) => ({
      positions,
      dims,
      map,
      title: mapTitle(frame, map),
    })),
  ];
}

/** @param {number} count of panes */
export function gridFor(count) {
  const across = count === 4 ? 2 : Math.min(3, count);
  return { across, down: Math.ceil(count / across) };
}

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {Style} style
 * @param {InFilm} [film]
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
    style.hasFooting || frame.settings.supervise
      ? wrap(footing(frame, film?.gauge.name), room, plain)
      : [];
  const top = MARGIN / 2 + 1.3 * TITLE_SIZE * heading.length;
  const footTop = height - MARGIN / 2 - LINE * foot.length;
  const bottom = footTop - (film ? GAUGE_HEIGHT : 0);
  const appearance = film?.appearance ?? appearanceOf(lab, style);
  const legend = layOutLegend(appearance.legend, [width, bottom - top - MARGIN], plain);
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
    ...foot.map((text, k) => ({ text, x: MARGIN, y: footTop + LINE * (k + 0.5) })),
  ];
  /** @type {Key[]} */
  const keys = legend.keys.map(inCorner);
  if (film) {
    const gauge = layOutGauge(film.gauge, [MARGIN, bottom, room], theme, large);
    texts.push({ ...gauge.text, size: TITLE_SIZE });
    keys.push(...gauge.keys);
  }

  // Paper can't be zoomed. Where each point counts and the legend has the names, none hides one.
  const { isShaded, pictures } = appearance.glyphs;
  const hasFewDots = frame.data.points <= FEW_POINTS && !isShaded && !pictures;
  const sparesPoints = hasFewDots && !film && legend.texts.length > 0;
  const glyphs = { ...appearance.glyphs, size: TEXT_SIZE, sparesPoints };
  const panes = panesOf(frame, film?.dataTitle);
  const count = panes.length;
  const { across, down } = gridFor(count);
  const [wide, tall] = [(width - legend.width - MARGIN) / across, (bottom - top) / down].map(
    (size) => Math.max(2 * LINE, Math.floor(size)),
  );
  const titles = panes.map(({ title }) => (count > 1 ? wrap(title, wide - MARGIN, plain) : []));
  const head = Math.min(tall - LINE, LINE * Math.max(...titles.map((lines) => lines.length)));
  const maps = panes.map(({ positions, dims, map }, pane) => {
    const x = (pane % across) * wide;
    const y = Math.floor(top) + Math.floor(pane / across) * tall + head;
    const isData = map < 0;
    const box = isData && dims === 3 ? positions : undefined;
    const { camera, fit } = isData
      ? {
          camera: box ? SOLID_CAMERA : HOME_CAMERA,
          fit: fitPoints(positions, dims, wide, tall - head),
        }
      : framing(lab, positions, dims, wide, tall - head);
    const own = film?.panes[pane];
    const resting = project(positions, own?.steady(fit) ?? fit, camera, wide, tall - head);
    const points = own?.travel(resting) ?? resting;
    const scale = style.pointScale * (isData ? 1 : dotScale(glyphs));
    const look = {
      coloring: appearance.colorings[Math.max(0, map)],
      theme,
      // A film, like an embed, is of the whole map.
      selection: film ? new Set() : state.lit.peek(),
      radius: scale * pointRadius(points, camera.zoom),
      isPrint: !film,
    };
    texts.push(
      ...titles[pane].map((text, k) => ({ text, x: x + MARGIN, y: y - head + LINE * (k + 0.6) })),
    );
    if (count > 1)
      keys.push({
        path: `M0,0h${wide}v${-tall}h-1v${tall - 1}H0z`,
        color: theme.line,
        x,
        y: y - head + tall,
      });
    const links = film?.links[Math.max(0, map)];
    if (isData) return { x, y, points, look, box, links, glyphs: NO_GLYPHS };
    const typed = sentenceGlyphs(lab, frame, map, points, look, TEXT_SIZE);
    const placed = (own?.layout ?? new GlyphLayout()).place(points, look, glyphs, typed.room);
    const names = [...placed.names, ...typed.glyphs];
    return { x, y, points, look, links, glyphs: { ...placed, names } };
  });
  return { width, height, theme, maps, texts, keys };
}
