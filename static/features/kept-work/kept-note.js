import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";

/**
 * Says whether the browser keeps some of the user's work, and offers to forget it.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../session/lab.js").Work} work
 */
export function keptNote(lab, work) {
  const keeper = lab.keeper.value;
  if (!keeper?.kept.includes(work))
    return lab.mode === "page" || work === "scenes"
      ? html`<p class="kept small soft">${say("kept.not")}</p>`
      : nothing;
  return html`<div class="kept row small"><span class="soft">${say("kept.here")}</span>${button(say("kept.forget"), () => keeper.forget(work))}</div>`;
}
