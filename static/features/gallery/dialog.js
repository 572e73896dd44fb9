/** Choose a data set, or bring your own. */

import { html, nothing } from "lit-html";
import { DATA_SETS, RULES } from "#catalogue";
import { say } from "../../locales/say.js";
import { defaultsFor, FRESH_START, RUN_NAMES } from "../../model/settings.js";
import { shortened } from "../../plot/glyphs.js";
import { liveCanvas } from "../../ui/canvas.js";
import { chooseFiles, FOLDER } from "../../ui/choose-files.js";
import { button } from "../../ui/controls.js";
import { inputOf } from "../../ui/format.js";
import { pastedFile } from "../import/file-drop.js";
import { reviewFiles } from "../import/open-files.js";
import { closeToMap } from "../shared/actions.js";
import { keptNote } from "../shared/kept-note.js";
import { PITFALLS } from "./pitfalls.js";
import { thumbnail } from "./thumbnail.js";

export { default as styles } from "./dialog.css";

/** @import { Changes } from "../../model/settings.js" */
/** @import { Component } from "../shared/component.js" */

/** Undoes whatever was tried before, as a pitfall's slide must show that pitfall. */
const ONE_PLAIN_MAP = Object.fromEntries(
  [...RUN_NAMES, "panel", "slide", "caption", "color"]
    // Dropping an address would ask for the blobs. Other data drops it anyway.
    .filter((name) => name !== "src" && name !== "recording")
    .map((name) => [name, null]),
);

/** @type {Component} */
export default function gallery(lab, scope) {
  const { state, view } = lab;
  /** @param {Changes} changes */
  const choose = (changes) => {
    closeToMap(lab);
    lab.pause();
    lab.set({ ...FRESH_START, ...changes });
  };
  /** @param {string} name */
  function present(name) {
    const { steps } = defaultsFor(name);
    choose({ ...ONE_PLAIN_MAP, data: name, ...PITFALLS[name], steps, step: steps });
    view.presenting.value = true;
  }
  const shown = state.shown.peek().data;
  /** @param {string} name */
  function card(name) {
    const canvas = liveCanvas(scope, "", () => thumbnail(name, view.theme.value));
    canvas.setAttribute("aria-hidden", "true");
    const isPitfall = name in PITFALLS;
    const title = say(`data.${name}.title`);
    const about = isPitfall ? title : say(`data.${name}.lesson`);
    const presenter = html`<button type="button" class="present" aria-describedby="name-${name}" @click=${() => present(name)}>${say("menu.present")}</button>`;
    return html`<div><div>${canvas}</div>
      <button type="button" class="choose" id="name-${name}" aria-describedby="about-${name}" aria-current=${name === shown}
        @click=${() => choose({ data: name, ...PITFALLS[name] })}>${isPitfall ? say(`pitfall.${name}`) : title}</button>
      <p id="about-${name}" class="small soft">${about}</p>${isPitfall ? presenter : nothing}</div>`;
  }
  const others = Object.keys(DATA_SETS).filter((name) => !(name in PITFALLS));
  const madeUp = others.filter((name) => !DATA_SETS[name].is_real);
  const pitfalls = Object.keys(PITFALLS).map(card);
  const real = others.filter((name) => DATA_SETS[name].is_real).map(card);
  const shapes = madeUp.map(card);
  /** @param {ClipboardEvent} event */
  const onPaste = (event) => {
    event.preventDefault();
    reviewFiles(lab, [pastedFile(event.clipboardData?.getData("text/plain") ?? "")]);
  };
  /** @param {Event} event */
  const onAddress = (event) =>
    inputOf(event).value.trim() && choose({ src: inputOf(event).value, metadata: "" });

  function lastTable() {
    const table = state.table.value;
    if (!table) return nothing;
    const back = () => {
      closeToMap(lab);
      lab.useTable(table, FRESH_START);
    };
    return html`<div class="row">${button(say("gallery.back", { name: shortened(table.name, 40) }), back)}${keptNote(lab, "table")}</div>`;
  }

  return () => html`<section><h3>${say("gallery.own")}</h3>
      <div class="row">
        ${button(say("gallery.file"), () => chooseFiles(lab, (files) => reviewFiles(lab, files)), { primary: true })}
        ${button(say("gallery.folder"), () => chooseFiles(lab, (files) => reviewFiles(lab, files), FOLDER))}
        ${button(say("gallery.draw"), () => lab.show("draw"))}
        ${lab.mode === "page" && !state.table.value ? button(say("dialog.work"), () => lab.show("work")) : nothing}
        <input type="text" aria-label=${say("gallery.paste")} placeholder=${say("gallery.paste_hint")} size="28" @paste=${onPaste}>
        <input type="text" aria-label=${say("gallery.address")} placeholder=${say("gallery.address_hint")} size="24" @change=${onAddress}>
      </div>
      <p class="small soft">${say("gallery.formats")}</p>
      ${lastTable()}
    </section>
    <section><h3>${say("gallery.pitfalls")}</h3><div class="gallery pitfalls">${pitfalls}</div></section>
    <section><h3>${say("gallery.real")}</h3><div class="gallery">${real}</div>
      <details class="shapes" ?open=${madeUp.includes(shown) && shown !== RULES.data.default}><summary>${say("gallery.more")}</summary><div class="gallery">${shapes}</div></details></section>`;
}
