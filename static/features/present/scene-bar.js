/** The scene's caption, with buttons for the one before and the one after. */

import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { mount } from "../../ui/component.js";
import { button } from "../../ui/controls.js";
import { scenesOf } from "../scenes/scenes.js";
import { speakerNotes } from "./speaker-notes.js";

/** @import { Component } from "../shared/component.js" */

/** @type {Component} */
export function sceneButtons(lab, scope) {
  const scenes = scenesOf(lab);
  const openNotes = speakerNotes(lab, scope);
  return () => {
    const list = scenes.list.value;
    const place = scenes.place.value;
    /**
     * @param {string} label
     * @param {string} sign
     * @param {number} target
     */
    const go = (label, sign, target) =>
      html`<button type="button" aria-label=${label} ?disabled=${!list[target]} @click=${() => scenes.show(target)}>${sign}</button>`;
    return html`${list.some(({ notes }) => notes) ? button(say("scenes.open_notes"), openNotes) : nothing}${go(say("scenes.previous"), "‹", scenes.beside(-1))}<span class="soft small">${list[place] ? place + 1 : "–"} / ${list.length}</span>${go(say("scenes.next"), "›", scenes.beside(1))}`;
  };
}

/** @type {Component} */
export function sceneBar(lab) {
  const scenes = scenesOf(lab);
  return () => {
    const place = scenes.place.value;
    const scene = scenes.showing.value;
    // With no controls, the page round it turns the scenes.
    const isTurnedHere = lab.state.settings.value.controls.length > 0;
    const back = isTurnedHere && scenes.list.value[place];
    return html`<p class="stretch" dir="auto" role="status">${scene ? scene.caption : back ? button(say("scenes.back"), () => scenes.show(place)) : nothing}</p>
      ${isTurnedHere && !lab.has("toolbar") ? mount(lab, sceneButtons) : nothing}`;
  };
}
