/** Buttons for all that the gestures on a map can do. */

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { languageFor } from "../features/host/language.js";
import { scenesOf } from "../features/scenes/scenes.js";
import { linkEntries, portable, siteUrl, toFragment, WHOLE_PAGE } from "../formats/link.js";
import { say, spoken } from "../locales/say.js";
import { hasFormed } from "../model/recipe.js";
import { differ, namesIn } from "../model/settings.js";
import { HOME_CAMERA, zoomed } from "../plot/camera.js";
import { button } from "../ui/controls.js";

/** @import { Component } from "../features/shared/component.js" */

/** @type {Component} */
export function viewTools(lab) {
  const { state } = lab;
  const { camera, presenting, standIn, selection } = lab.view;
  const parent = computed(() => state.frame.value?.own?.whole);
  const isUnexplained = computed(
    () => selection.value.size > 0 && lab.has("tabs") && state.settings.value.panel !== "explore",
  );
  const back = () => parent.value && scenesOf(lab).returnTo(parent.value);
  const isRecording = computed(
    () => !!state.frame.value?.recorded && state.frame.value.step > 0 && lab.has("recordingNote"),
  );
  /** There is nothing to look into before the first step. */
  const isZoomable = computed(() => hasFormed(state.frame.value) || camera.value !== HOME_CAMERA);
  /** No link can bring such data to the whole page. */
  const isOnlyHere = computed(() => {
    const { own, settings } = state.frame.value ?? {};
    if (!lab.hasSite || settings?.recording.startsWith("data:")) return true;
    return !!own && !settings?.src && !settings?.recording;
  });
  const leave = () => {
    presenting.value = false;
  };
  /** The page round a figure may speak another language than the browser. */
  const lang = spoken.peek().tag === languageFor() ? "" : spoken.peek().tag;
  const whole = () =>
    siteUrl("index.html") +
    toFragment(
      linkEntries(
        portable({ ...state.shown.value, ...WHOLE_PAGE, ...scenesOf(lab).linkSettings, lang }),
      ),
    );
  /**
   * @param {string} label
   * @param {string} sign
   * @param {() => typeof HOME_CAMERA} next
   */
  const move = (label, sign, next) =>
    html`<button type="button" aria-label=${label} title=${label} @click=${() => {
      camera.value = next();
    }}>${sign}</button>`;
  const stop = () => button(say("tools.stop_presenting"), leave);
  return () =>
    standIn.value
      ? html`<div class="view-tools">${stop()}</div>`
      : html`<div class="view-tools">
    ${parent.value ? button(say("groups.back"), back) : nothing}
    ${isUnexplained.value ? button(say("groups.explain"), () => lab.set({ panel: "explore" })) : nothing}
    ${isRecording.value ? html`<span class="chip" title=${say("status.recording_note")}>${say("status.recording")}</span>` : nothing}
    ${!lab.has("openLink") || isOnlyHere.value ? nothing : html`<a href=${whole()} target="_blank">${say("tools.open")}</a>`}
    ${presenting.value ? stop() : nothing}
    ${!differ(camera.value, HOME_CAMERA, namesIn(HOME_CAMERA)) ? nothing : move(say("tools.fit"), say("tools.fit_short"), () => HOME_CAMERA)}
    ${isZoomable.value ? [move(say("tools.zoom_out"), "−", () => zoomed(camera.peek(), 1 / 1.5)), move(say("tools.zoom_in"), "+", () => zoomed(camera.peek(), 1.5))] : nothing}
  </div>`;
}
