import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { isLasting } from "./lasting.js";
import { perLab } from "./per-lab.js";

/** The kinds of work that the browser has kept as they stand. */
export const keptKindsOf = perLab(() => signal(/** @type {string[]} */ ([])));

/** A large table takes seconds to write, and until then neither note is true. */
export const isKeepingTableOf = perLab(() => signal(false));

/** Shows the finished map that is kept with the table on screen, if there is one to go back to. */
export const finishedMapOfferOf = perLab(() => signal(/** @type {(() => void) | null} */ (null)));

/**
 * Says whether the browser keeps some of the user's work.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../formats/kept-items.js").Kind} kind
 */
export function keptNote(lab, kind) {
  if (kind === "table" && isKeepingTableOf(lab).value) return nothing;
  if (!keptKindsOf(lab).value.includes(kind))
    return lab.mode === "page" || kind === "talk"
      ? html`<p class="kept small soft">${say("kept.not")}</p>`
      : nothing;
  const offer = kind === "table" && finishedMapOfferOf(lab).value;
  return html`<div class="kept row small"><span class="soft">${say(isLasting.value ? "kept.here" : "kept.for_now")}</span>${button(say("dialog.work"), () => lab.show("work"))}${offer ? button(say("kept.finished_map"), offer) : nothing}</div>`;
}
