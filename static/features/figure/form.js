/** A preview of the figure, and what can be changed about it. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { say } from "../../locales/say.js";
import { button, checkbox, select, slider } from "../../ui/controls.js";
import { inputOf } from "../../ui/format.js";
import { PALETTES } from "./appearance.js";
import { layOutFigure, STANDARD_STYLE } from "./figure.js";
import { figureCanvas } from "./png.js";
import { fontFaceRule } from "./typeface.js";

/** It lasts for the visit, as a paper's figures should match. */
export const style = signal({ ...STANDARD_STYLE, dpi: 300 });

const SMALLEST_MM = 50;
const LARGEST_MM = 400;
const RESOLUTIONS = [96, 150, 300, 600];
/** Near its size on the page, as a canvas that is much shrunk garbles its text. */
const previewPixels = () => Math.min(700, innerWidth) * devicePixelRatio;

/**
 * @param {string} name
 * @returns {(value: unknown) => void}
 */
const change = (name) => (value) => {
  style.value = { ...style.peek(), [name]: value };
};

export const titleField = () =>
  html`<label class="field"><span>${say("figure.title")}</span><input type="text" dir="auto" .value=${style.value.title} @input=${(/** @type {Event} */ event) => change("title")(inputOf(event).value)}></label>`;

/** @param {"width" | "height"} name */
function millimetres(name) {
  /** @param {Event} event */
  const onChange = (event) =>
    change(name)(
      Math.max(
        SMALLEST_MM,
        Math.min(LARGEST_MM, inputOf(event).valueAsNumber || STANDARD_STYLE[name]),
      ),
    );
  return html`<label class="field"><span>${say(`figure.${name}`)}</span><input type="number" min=${SMALLEST_MM} max=${LARGEST_MM} .value=${live(String(style.value[name]))} @change=${onChange}></label>`;
}

/** @type {import("../shared/component.js").Component} */
export function figureForm(lab, scope) {
  const { canvas, paint } = figureCanvas();
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", say("figure.preview"));
  scope.watch(() => {
    const [frame, now] = [lab.state.frame.value, style.value, lab.state.lit.value];
    fontFaceRule.value; // The text is measured again in the right face.
    const request = requestAnimationFrame(() => {
      const figure = frame && layOutFigure(lab, frame, now);
      if (figure) paint(figure, previewPixels() / Math.max(figure.width, figure.height));
    });
    return () => cancelAnimationFrame(request);
  });
  const letGo = () => {
    lab.view.selection.value = new Set();
  };
  return () => {
    const { dpi, palette, pointScale, hasTags, hasFooting } = style.value;
    return html`<div class="figure-form"><div class="preview">${canvas}</div><div class="form small">
      ${titleField()}
      ${millimetres("width")}${millimetres("height")}
      ${select(
        say("figure.dpi"),
        RESOLUTIONS.map((value) => [value, String(value)]),
        dpi,
        (value) => change("dpi")(Number(value)),
      )}
      ${select(
        say("figure.palette"),
        PALETTES.map((name) => [name, say(`figure.palette.${name}`)]),
        palette,
        change("palette"),
      )}
      ${slider({ label: say("figure.points"), value: pointScale, low: 0.3, high: 3, step: 0.1, text: `${pointScale}×`, onInput: change("pointScale") })}
      ${checkbox(say("figure.tags"), hasTags, change("hasTags"))}
      ${checkbox(say("figure.footing"), hasFooting, change("hasFooting"))}
      ${lab.view.selection.value.size ? html`<p class="soft">${say("figure.selection")} ${button(say("button.clear"), letGo)}</p>` : nothing}
    </div></div>`;
  };
}
