/** Choose a data set, or bring your own. */

import { html, nothing } from "lit-html";
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { FRESH_START } from "../../model/settings.js";
import { shortened } from "../../plot/glyphs.js";
import { liveCanvas } from "../../ui/canvas.js";
import { chooseFiles, FOLDER } from "../../ui/choose-files.js";
import { button } from "../../ui/controls.js";
import { inputOf } from "../../ui/format.js";
import { pastedFile } from "../import/file-drop.js";
import { reviewFiles } from "../import/open-files.js";
import { closeToMap } from "../shared/actions.js";
import { keptNote } from "../shared/kept-note.js";
import { thumbnail } from "./thumbnail.js";

export { default as styles } from "./dialog.css";

/** @import { Changes } from "../../model/settings.js" */
/** @import { Component } from "../shared/component.js" */

/** @type {Component} */
export default function gallery(lab, scope) {
  const { state, view } = lab;
  /** @param {Changes} changes */
  const choose = (changes) => {
    closeToMap(lab);
    lab.pause();
    lab.set({ ...FRESH_START, ...changes });
  };
  const cards = Object.entries(DATA_SETS).map(([name, { credit, is_featured }]) => {
    const canvas = liveCanvas(scope, "", () => thumbnail(name, view.theme.value));
    canvas.setAttribute("aria-hidden", "true");
    const card = html`<div><div>${canvas}</div>
      <button type="button" aria-describedby="about-${name}" aria-current=${name === state.shown.peek().data}
        @click=${() => choose({ data: name })}>${say(`data.${name}.title`)}</button>
      <p id="about-${name}" class="small soft">${say(`data.${name}.lesson`)}</p></div>`;
    return { card, shelf: credit ? "real" : is_featured ? "shapes" : "more" };
  });
  /** @param {string} shelf */
  const store = (shelf) =>
    html`<div class="gallery">${cards.filter((each) => each.shelf === shelf).map(({ card }) => card)}</div>`;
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
        <input type="text" aria-label=${say("gallery.paste")} placeholder=${say("gallery.paste_hint")} size="28" @paste=${onPaste}>
        <input type="text" aria-label=${say("gallery.address")} placeholder=${say("gallery.address_hint")} size="24" @change=${onAddress}>
        ${button(say("gallery.draw"), () => lab.show("draw"))}
        ${lab.mode === "page" && !state.table.value ? button(say("dialog.work"), () => lab.show("work")) : nothing}
      </div>
      <p class="small soft">${say("gallery.formats")}</p>
      ${lastTable()}
    </section>
    <section><h3>${say("gallery.real")}</h3>${store("real")}</section>
    <section><h3>${say("gallery.shapes")}</h3>${store("shapes")}
      <details class="shapes" ?open=${DATA_SETS[state.shown.peek().data]?.is_featured === false}><summary>${say("gallery.more")}</summary>${store("more")}</details></section>`;
}
