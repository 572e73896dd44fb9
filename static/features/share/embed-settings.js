/** Snippets that name a run by its settings, with a live preview. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { portable } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { headOf } from "../../model/history.js";
import { applyChanges, OWN_DATA } from "../../model/settings.js";
import { builtInPath } from "../../session/playback/recording-files.js";
import { button, textField } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { download } from "../../ui/download.js";
import { layOutFigure, STANDARD_STYLE } from "../figure/figure.js";
import { figureToPng } from "../figure/png.js";
import { runOnScreen } from "../shared/run-on-screen.js";
import { linkCaveats } from "./link-caveats.js";
import { FILES, settingsSnippets } from "./snippets.js";

/** Twice as sharp as a blog's column needs. */
const STILL_DPI = 300;
/** Small, so that its text can still be read when a phone shrinks it. */
const STILL_STYLE = { ...STANDARD_STYLE, width: 105, height: 80 };

/**
 * @param {import("./embed-dialog.js").Look} look
 * @returns {import("../shared/component.js").Component}
 */
export const ofSettings = (look) => (lab) => {
  const { state } = lab;
  const shown = state.shown.peek();
  const source = state.frame.peek()?.own?.source;
  const src = signal(shown.src);
  const metadata = signal(shown.metadata);
  /** The file at the address is to be read as the one on screen was. */
  function dataChanges() {
    const addresses = { src: src.value.trim(), metadata: metadata.value.trim() };
    if (!addresses.src) return { data: shown.data, src: "", metadata: "" };
    if (!source) return addresses;
    const { prepare, missing, standardize, reading = {} } = source;
    const { metric, color } = shown;
    return {
      ...addresses,
      prepare,
      missing,
      standardize,
      metric,
      color,
      reading: Object.keys(reading).length ? JSON.stringify(reading) : "",
    };
  }
  async function saveStill() {
    const frame = headOf(await runOnScreen(lab, {}));
    download(await figureToPng(layOutFigure(lab, frame, STILL_STYLE), STILL_DPI), FILES.still);
  }

  return () => {
    const settings = portable(
      applyChanges(shown, { ...dataChanges(), ...look.chosen.value }).settings,
    );
    const { address, iframe, script, still } = settingsSnippets(settings);
    const needsAddress = settings.data === OWN_DATA && !settings.src && !settings.recording;
    const isRecorded = settings.recording || builtInPath(settings, {});
    return html`<div class="halves">
      <section>${look.form(true)}
        ${textField(say("embed.address"), settings.src, (text) => (src.value = text), "https://…/data.csv")}
        ${source?.files.length === 2 && settings.src ? textField(say("embed.labels_address"), settings.metadata, (text) => (metadata.value = text)) : nothing}
        ${needsAddress ? html`<p class="attention">${say("embed.needs_address")}</p>` : linkCaveats(lab, !!settings.src)}
        ${needsAddress || isRecorded ? nothing : html`<p class="small soft">${say("embed.not_recorded")}</p>`}
        ${needsAddress ? nothing : [copyable(say("embed.iframe"), iframe), copyable(say("embed.script"), script), html`<p class="small soft">${say("embed.cors")}</p>`, copyable(say("embed.still"), still)]}
        <div class="row">${button(say("embed.download_still"), () => lab.tell(saveStill()), { disabled: !state.frame.value })}</div>
      </section>
      <section><h3>${say("embed.preview")}</h3>${needsAddress ? nothing : keyed(address, html`<iframe title=${say("embed.preview")} src=${address}></iframe>`)}</section></div>`;
  };
};
