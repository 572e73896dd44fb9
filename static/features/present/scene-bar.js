/** The scene's caption, with buttons for the click before and the click after. */

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { mount } from "../../ui/component.js";
import { button } from "../../ui/controls.js";
import { bringPictures } from "../map/follow-data.js";
import { addClick } from "../scenes/editing.js";
import { scenesOf } from "../scenes/scenes.js";
import { changesText } from "./click-text.js";
import { openNotes, turnLabel } from "./speaker-notes.js";

/** @import { Component } from "../shared/component.js" */

/** @type {Component} */
export function sceneButtons(lab) {
  const scenes = scenesOf(lab);
  /**
   * @param {string} sign
   * @param {number} direction
   */
  const go = (sign, direction) =>
    html`<button type="button" aria-label=${turnLabel(lab, direction)} ?disabled=${!scenes.beside(direction)} @click=${() => scenes.turn(direction)}>${sign}</button>`;
  return () => {
    const list = scenes.list.value;
    const place = scenes.place.value;
    const hasNotes = list.some(({ notes, clicks }) => notes || clicks);
    return html`${hasNotes ? button(say("scenes.open_notes"), () => openNotes(lab)) : nothing}${go("‹", -1)}<span class="soft small">${list[place] ? place + 1 : "–"} / ${list.length}</span>${go("›", 1)}`;
  };
}

/**
 * It is there once the author has done something that a click could do. The click's number then
 * takes its place, to show that it was added.
 * @type {Component}
 */
function addClickButton(lab) {
  const scenes = scenesOf(lab);
  const { state, view, additions } = lab;
  const hasChanged = computed(() => {
    const slide = scenes.slide.value;
    for (const part of [state.shown, view.camera, view.pinned, state.activeMap, additions.groups])
      part.value; // `capture` only peeks at these.
    if (!slide || !state.frame.value || state.running.value || state.opening.value) return false;
    return !!changesText(slide, scenes.capture());
  });
  return () => {
    if (hasChanged.value) return button(say("scenes.add_click"), () => addClick(lab));
    const click = scenes.click.value;
    if (!click || scenes.address.value || !scenes.showing.value) return nothing;
    const clicks = scenes.slides.value.length - 1;
    return html`<span class="soft small">${say("scenes.click_of", { click, clicks })}</span>`;
  };
}

/** @type {Component} */
export function sceneBar(lab, scope) {
  const scenes = scenesOf(lab);
  import("../map/truth.js").catch(() => {}); // A failure is told if a slide needs it.
  scope.watch(() => {
    for (const { frame } of scenes.upcoming.value)
      if (DATA_SETS[frame.settings.data]?.drawn_as === "pictures")
        bringPictures(frame.settings.data);
  });
  return () => {
    // With no controls, the page round it turns the scenes.
    const isTurnedHere = lab.state.settings.value.controls.length > 0;
    const back = () => scenes.show(scenes.place.peek(), scenes.click.peek());
    const hasWayBack = isTurnedHere && scenes.slide.value;
    return html`<p class="stretch" dir="auto" role="status">${scenes.showing.value ? scenes.caption.value : hasWayBack ? button(say("scenes.back"), back) : nothing}</p>
      ${lab.has("menu") ? mount(lab, addClickButton) : nothing}
      ${isTurnedHere && !lab.has("toolbar") ? mount(lab, sceneButtons) : nothing}`;
  };
}
