import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { isLasting } from "./lasting.js";

/**
 * Says whether the browser keeps some of the user's work.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../formats/kept-items.js").Kind} kind
 */
export function keptNote(lab, kind) {
  if (!lab.view.kept.value.includes(kind))
    return lab.mode === "page" || kind === "talk"
      ? html`<p class="kept small soft">${say("kept.not")}</p>`
      : nothing;
  return html`<div class="kept row small"><span class="soft">${say(isLasting.value ? "kept.here" : "kept.for_now")}</span>${button(say("dialog.work"), () => lab.show("work"))}</div>`;
}
