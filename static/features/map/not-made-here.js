/** In place of a view of how a map is made. */
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { besideToggle } from "./made-elsewhere.js";

/** @type {import("../shared/component.js").Component} */
export default function notMadeHere(lab) {
  return () =>
    html`<p>${say("map.not_made_here")}</p><div class="row small">${besideToggle(lab)}</div>`;
}
