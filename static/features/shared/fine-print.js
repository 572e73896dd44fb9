import { html, nothing } from "lit-html";

/**
 * A view's note on its method, which a slide has no room for.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {unknown} text
 */
export const finePrint = (lab, text) =>
  lab.has("finePrint") ? html`<p class="small soft">${text}</p>` : nothing;
