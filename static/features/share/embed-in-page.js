/** For pages that take scripts or an iframe: decides what is published, and lays out the form. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { withValues } from "../../model/settings.js";
import { mount } from "../../ui/component.js";
import { select } from "../../ui/controls.js";
import { embedLook } from "./embed-look.js";
import { ofResult } from "./embed-result.js";
import { isRecorded, ofSettings } from "./embed-settings.js";
import { isLocal } from "./public-url.js";

/** @import { ReadonlySignal } from "@preact/signals-core" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Component } from "../shared/component.js" */
/** @typedef {"settings" | "recording" | "page"} Form what is published */
/**
 * @typedef {object} Plan
 * @property {ReadonlySignal<import("./embed-look.js").Chosen>} chosen
 * @property {ReadonlySignal<Form>} form
 * @property {() => boolean} takesScripts
 * @property {ReadonlySignal<boolean>} hasScript whether the snippet loads a script of the lab's
 */
/**
 * @typedef {object} Way
 * @property {() => boolean} hasPython whether readers can get it
 * @property {() => unknown} options its own
 * @property {Component} steps what to do, and the preview
 */

/**
 * Whether the site has this very map recorded, so that readers need no file.
 * @param {Lab} lab
 * @param {import("./embed-look.js").Chosen} chosen
 */
function isOnTheSite({ state }, chosen) {
  const hasAdditions = state.groups.peek().length + state.sentences.peek().length > 0;
  if (hasAdditions || state.frame.peek()?.origin) return false;
  return isRecorded(withValues(state.shown.peek(), chosen));
}

/**
 * @param {Lab} lab
 * @param {() => boolean} takesScripts reads a signal
 * @returns {Component}
 */
export function inPage(lab, takesScripts) {
  const look = embedLook(lab);
  const hasMap = !!lab.state.frame.peek();
  /** @type {ReadonlySignal<Form[]>} */
  const forms = computed(() => {
    if (!hasMap) return ["settings"];
    return takesScripts() ? ["settings", "recording", "page"] : ["settings", "page"];
  });
  const asked = signal("");
  const form = computed(() => {
    const wanted = forms.value.find((each) => each === asked.value);
    if (wanted || !hasMap) return wanted ?? "settings";
    const { look: name, panel } = look.chosen.value;
    if (name === "figure" && panel) return "settings"; // A file can't hold a view.
    // The other two need the lab's site, and readers can't reach one on this computer.
    if (isLocal()) return "page";
    if (isOnTheSite(lab, look.chosen.value)) return "settings";
    return takesScripts() ? "recording" : "page";
  });
  const hasScript = computed(() => takesScripts() && !(form.value === "page" && isLocal()));
  const isBare = computed(() => look.chosen.value.bare && hasScript.value);
  const chosen = computed(() => ({ ...look.chosen.value, bare: isBare.value }));
  const plan = { chosen, form, takesScripts, hasScript };
  const bySettings = ofSettings(lab, plan);
  const byFile = hasMap ? ofResult(lab, plan) : bySettings;

  return () => () => {
    const way = form.value === "settings" ? bySettings : byFile;
    return html`<div class="in-page"><section>${look.form()}
      <details class="options"><summary>${say("embed.options")}</summary>
        ${look.options(way.hasPython(), hasScript.value)}
        ${select(
          say("embed.form"),
          forms.value.map((name) => [name, say(`embed.form.${name}`)]),
          form.value,
          (name) => (asked.value = name),
        )}
        ${way.options()}
        ${hasScript.value && form.value !== "page" ? html`<p class="small soft">${say("embed.cors")}</p>` : nothing}
      </details></section>
      ${mount(lab, way.steps)}</div>`;
  };
}
