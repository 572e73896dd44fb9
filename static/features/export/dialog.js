/** Results to take away. */

import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { featuresToCsv, mapToCsv } from "../../formats/csv.js";
import { say } from "../../locales/say.js";
import { mapOf } from "../../model/recipe.js";
import { isStill } from "../../model/settings.js";
import { attempts } from "../../ui/attempts.js";
import { mount } from "../../ui/component.js";
import { button, toggle } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { download } from "../../ui/download.js";
import { layOutFigure } from "../figure/figure.js";
import { figureForm, style } from "../figure/form.js";
import { figureToPng, pixelsFor } from "../figure/png.js";
import { figureToSvg } from "../figure/svg.js";
import { loadTypeface } from "../figure/typeface.js";
import { filmForm } from "../film/form.js";
import { mapTitle } from "../shared/wording.js";
import { methodsParagraph } from "./methods-paragraph.js";
import { needsDataFile, pythonLines } from "./python.js";

export { default as styles } from "./export.css";

/** @import { Kind } from "../film/formats.js" */
/** @import { Component } from "../shared/component.js" */

const FILM_FORMS = {
  gif: filmForm("gif", { asksTitle: false }),
  mp4: filmForm("mp4", { asksTitle: false }),
};

/** @type {Component} */
export default function save(lab) {
  const { state } = lab;
  const film = signal(/** @type {Kind | null} */ (null));
  const { attempt, failure } = attempts();
  lab.pause();
  const typeface = attempt(loadTypeface);

  /**
   * @param {string} ending
   * @param {() => Blob | Promise<Blob>} make
   */
  const offer = (ending, make) =>
    attempt(async () => {
      await typeface;
      download(await make(), `tsne-${state.shown.peek().data}.${ending}`);
    });

  /** @param {Kind} kind */
  const filmToggle = (kind) =>
    toggle(kind.toUpperCase(), film.value === kind, (isOn) => {
      film.value = isOn ? kind : null;
      requestAnimationFrame(() =>
        lab.root?.querySelector(".film-form")?.scrollIntoView({ block: "nearest" }),
      );
    });

  return () => {
    const frame = state.frame.value;
    const data = state.data.value;
    if (!frame || !data) return html`<p>${say("save.no_map")}</p>`;
    const map = state.activeMap.value;
    const { settings, step, stop, isBaseline } = mapOf(frame, map);
    const lines = pythonLines(settings, step || (stop ?? state.shown.value.steps), frame.own, data);
    const which = frame.maps.length > 1 ? ` (${mapTitle(frame, map)})` : "";
    const isFresh = !frame.origin && settings.init !== "given" && !settings.supervise;
    const { own } = frame;
    const { width, height, dpi } = style.value;
    const figure = () => layOutFigure(lab, frame, style.peek());
    const rows =
      own && needsDataFile(settings, own) && own.features.length
        ? html`${button("data.csv", () => download(featuresToCsv(own), "data.csv"))}<span>${say("save.rows")}</span>`
        : nothing;
    return html`${mount(lab, figureForm)}<div class="offers">
        ${button("PNG", () => offer("png", () => figureToPng(figure(), dpi)))}
        <span>${say("save.png", { width: pixelsFor(width, dpi), height: pixelsFor(height, dpi) })}</span>
        ${button("SVG", () => offer("svg", () => figureToSvg(figure())))}
        <span>${say("save.svg")}</span>
        ${button("CSV", () => offer("csv", () => mapToCsv(frame, map, state.columns.peek(), { sentences: state.sentences.peek() })))}
        <span>${say("save.csv")}${which}</span>${rows}
        ${
          isStill(frame.settings)
            ? nothing
            : html`${filmToggle("gif")}<span>${say("save.gif")}</span>
        ${filmToggle("mp4")}<span>${say("save.mp4")}</span>`
        }
      </div>
      ${film.value ? mount(lab, FILM_FORMS[film.value]) : nothing}
      ${failure()}
      ${self.origin === "null" ? html`<p class="attention">${say("save.sandboxed")}</p>` : nothing}
      ${copyable(say("save.methods") + which, methodsParagraph(frame, map), 5)}
      ${
        isBaseline
          ? html`<p class="small soft">${say("save.pca")}</p>`
          : !lines.theirs
            ? (lines.ours ? copyable(say("save.ours"), lines.ours, 10) : nothing)
            : html`<div class="halves">${copyable(say("save.ours"), lines.ours, 10)}${copyable(say("save.theirs", { library: lines.library }), lines.theirs, 10)}</div>
      <p class="small soft">${say("save.alike", { which })}
        ${isFresh ? nothing : say("save.fresh")}</p>`
      }`;
  };
}
