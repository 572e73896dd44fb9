import { html, nothing } from "lit-html";
import { WORKER } from "#assets";
import { CREDITS } from "#credits";
import { siteUrl } from "../../formats/link.js";
import { say } from "../../locales/say.js";

/** A link to whose the data is. With no site to link to, the words themselves. @param {import("../../session/lab.js").Lab} lab */
export function creditLink({ state, hasSite }) {
  const credit = CREDITS[state.shown.value.data];
  if (!credit) return nothing;
  return hasSite && WORKER
    ? html`<a href="${siteUrl("NOTICES.txt")}#:~:text=${encodeURIComponent(`Data: ${state.shown.value.data}`)}" target="_blank" title=${credit}>${say("overview.credit")}</a>`
    : html`<span lang="en">${credit}</span>`;
}
