/** Results to take away. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { featuresToCsv, mapToCsv } from "../../formats/csv.js";
import { say } from "../../locales/say.js";
import { mapOf } from "../../model/recipe.js";
import { attempts } from "../../ui/attempts.js";
import { mount } from "../../ui/component.js";
import { button, progressBar } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { download } from "../../ui/download.js";
import { mapTitle } from "../shared/wording.js";
import { layOutFigure } from "./figure.js";
import { figureForm, style } from "./figure-form.js";
import { methodsParagraph } from "./methods-paragraph.js";
import { figureToPng, pixelsFor } from "./png.js";
import { needsDataFile, pythonLines } from "./python.js";
import { figureToSvg } from "./svg.js";
import { loadTypeface } from "./typeface.js";

export { default as styles } from "./export.css";

/** @import { Progress } from "../../engine/protocol.js" */
/** @import { Component } from "../shared/component.js" */

/** @type {Component} */
export default function save(lab, scope) {
  const { state } = lab;
  const progress = signal(/** @type {Progress | null} */ (null));
  const { attempt, failure } = attempts();
  const abort = new AbortController();
  scope.onClose(() => abort.abort());
  lab.pause();
  const typeface = attempt(loadTypeface);

  /**
   * @param {string} ending
   * @param {() => Blob | Promise<Blob>} make
   */
  async function offer(ending, make) {
    await attempt(async () => {
      await typeface;
      download(await make(), `tsne-${state.shown.peek().data}.${ending}`);
    });
    progress.value = null;
  }

  return () => {
    const frame = state.frame.value;
    const data = state.data.value;
    const history = state.history.value;
    if (!frame || !data || !history) return html`<p>${say("save.no_map")}</p>`;
    const map = state.activeMap.value;
    const { settings, step, stop, isBaseline } = mapOf(frame, map);
    const lines = pythonLines(settings, step || (stop ?? state.shown.value.steps), frame.own, data);
    const past = history.frames.filter(({ step }) => step <= frame.step);
    const film = async () => {
      /** @param {number} share */
      const onShare = (share) => {
        progress.value = { stage: "save.filming", share };
      };
      onShare(0);
      return (await import("./video.js")).framesToWebm(
        lab,
        past,
        style.peek(),
        onShare,
        abort.signal,
      );
    };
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
        ${button("WebM", () => offer("webm", film), { disabled: past.length < 2 || !!progress.value })}
        ${
          progress.value
            ? progressBar(
                progress.value,
                button(say("button.cancel"), () => lab.show("")),
              )
            : html`<span>${past.length < 2 ? say("save.no_film") : say("save.film")}</span>`
        }
      </div>
      ${failure()}
      ${self.origin === "null" ? html`<p class="attention">${say("save.sandboxed")}</p>` : nothing}
      ${copyable(say("save.methods") + which, methodsParagraph(frame, map), 5)}
      ${
        isBaseline
          ? html`<p class="small soft">${say("save.pca")}</p>`
          : html`<div class="halves">${copyable(say("save.ours"), lines.ours, 10)}${copyable(say("save.theirs", { library: lines.library }), lines.theirs, 10)}</div>
      <p class="small soft">${say("save.alike", { which })}
        ${isFresh ? nothing : say("save.fresh")}</p>`
      }`;
  };
}
