/** A snippet that names a run by its settings, and needs no file. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { portable } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { applyChanges, OWN_DATA, opensFinished, pick } from "../../model/settings.js";
import { builtInPath } from "../../session/playback/recording-files.js";
import { textField } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { linkCaveats } from "./link-caveats.js";
import { phonePreview } from "./preview.js";
import { frameHeight, settingsSnippets } from "./snippets.js";

/**
 * Whether the site can show it with no Python.
 * @param {import("../../model/settings.js").Settings} settings
 */
export const isRecorded = (settings) =>
  !!builtInPath(settings, { takesResult: opensFinished(settings) });

/**
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("./embed-in-page.js").Plan} plan
 * @returns {import("./embed-in-page.js").Way}
 */
export function ofSettings(lab, plan) {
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
    const { prepare, missing, reading = {} } = source;
    return {
      ...addresses,
      prepare,
      missing,
      ...pick(shown, ["metric", "color", "positions", "algorithm", "compare"]),
      reading: Object.keys(reading).length ? JSON.stringify(reading) : "",
    };
  }

  const options =
    () => html`${textField(say("embed.address"), src.value, (text) => (src.value = text), "https://…/data.csv")}
    ${source?.files.length === 2 && src.value ? textField(say("embed.labels_address"), metadata.value, (text) => (metadata.value = text)) : nothing}`;

  /** @type {import("../shared/component.js").Component} */
  function steps(_, scope) {
    const preview = phonePreview(lab, scope, plan);
    return () => {
      const settings = portable(
        applyChanges(shown, { ...dataChanges(), ...plan.chosen.value }).settings,
      );
      if (settings.data === OWN_DATA && !settings.src && !settings.recording)
        return html`<section><p class="attention">${say("embed.needs_address")}</p></section>`;
      const { address, here, iframe, script } = settingsSnippets(settings);
      const toPaste = plan.hasScript.value
        ? copyable(say("embed.snippet"), script, 4)
        : [copyable(say("embed.snippet"), iframe, 4), copyable(say("embed.its_address"), address)];
      return html`<section class="steps"><p>${say(plan.hasScript.value ? "embed.do.paste" : "embed.do.paste_or_address")}</p>
          ${toPaste}
          ${linkCaveats(lab, !!settings.src)}
          ${settings.recording || isRecorded(settings) ? nothing : html`<p class="small soft">${say("embed.not_recorded")}</p>`}</section>
        ${preview(here, frameHeight(settings))}`;
    };
  }
  return { hasPython: () => true, options, steps };
}
