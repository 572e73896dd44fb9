/** Paints a film's shots, one after another, as figures. */
import { say } from "../../locales/say.js";
import { easeFit } from "../../plot/camera.js";
import { GlyphLayout } from "../../plot/glyph-layout.js";
import { gridFor, layOutFigure, panesOf, UNITS_PER_MM } from "../figure/figure.js";
import { figureCanvas } from "../figure/png.js";
import { inputTitle } from "../map/input-plot.js";
import { linksOf } from "./shots.js";

/** @import { Frame } from "../../model/recipe.js" */
/** @import { Fit, Projected } from "../../plot/camera.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Shot } from "./shots.js" */
/**
 * @typedef {object} Look
 * @property {import("./formats.js").Format} format
 * @property {number} width in pixels
 * @property {import("../figure/figure.js").Style} style
 * @property {import("../figure/appearance.js").Appearance} appearance
 * @property {boolean} hasData whether the data stands beside the maps
 */

/** A film is seen small, or from afar. */
const POINT_SCALE = 1.3;

/** One pane through the film. Its camera eases in a run, and its points travel between results. */
class MovingPane {
  layout = new GlyphLayout();
  /** @type {Shot["arrived"]} */
  arrived;
  /** @type {Fit | null} */
  #fit = null;
  /** @type {Projected | null} */
  #rested = null;
  #tickMs;

  /** @param {number} tickMs */
  constructor(tickMs) {
    this.#tickMs = tickMs;
  }

  /** @param {Fit} fit */
  steady(fit) {
    const before = this.arrived === undefined && this.#fit;
    this.#fit = before ? easeFit(before, fit, this.#tickMs) : fit;
    return this.#fit;
  }

  /** @param {Projected} points */
  travel(points) {
    const { arrived = 1 } = this;
    const from = this.#rested;
    if (arrived === 1 || !from) {
      this.#rested = points;
      return points;
    }
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) =>
      points[axis].map((to, i) => from[axis][i] + (to - from[axis][i]) * arrived),
    );
    return { ...points, x, y };
  }
}

/** The screen's title for solid data asks for a drag. @param {Frame} frame */
const dataTitleOf = ({ data, settings }) =>
  data.input?.plain ? say("input.none") : inputTitle(data, settings.layer);

/**
 * @param {Lab} lab
 * @param {Look} look
 * @returns {{ canvas: HTMLCanvasElement, paint(shot: Shot): import("../figure/figure.js").Figure }}
 */
export function filmPainter(lab, { format, width, style, appearance, hasData }) {
  const { canvas, paint } = figureCanvas();
  /** @type {MovingPane[]} */
  const panes = [];
  return {
    canvas,
    paint({ frame, gauge, arrived }) {
      const dataTitle = hasData ? dataTitleOf(frame) : "";
      const count = panesOf(frame, dataTitle).length;
      while (panes.length < count) panes.push(new MovingPane(1000 / format.rate));
      for (const pane of panes) pane.arrived = arrived;
      const [wide, tall] = format.sizeFor(gridFor(count));
      const sized = {
        ...style,
        width: wide / UNITS_PER_MM,
        height: tall / UNITS_PER_MM,
        pointScale: POINT_SCALE * style.pointScale,
      };
      const links = linksOf(frame, gauge);
      const figure = layOutFigure(lab, frame, sized, {
        appearance,
        gauge,
        panes,
        links,
        dataTitle,
      });
      paint(figure, width / wide);
      return figure;
    },
  };
}
