import { html } from "lit-html";
import { say } from "../locales/say.js";

/** @param {Event} event */
const holderOf = (event) => /** @type {HTMLElement} */ (event.currentTarget);
/** @param {Event} event */
const allow = (event) => holderOf(event).removeAttribute("data-dismissed");
/** @param {KeyboardEvent} event */
const onKey = (event) =>
  event.key === "Escape" && holderOf(event).setAttribute("data-dismissed", "");
/** Safari doesn't focus a button that is tapped. @param {Event} event */
const focus = (event) => holderOf(event).focus();

/**
 * A term whose meaning shows on hover, focus or tap.
 * @param {string} term
 * @param {string} name of the message `meaning.<name>`
 */
export const explained = (term, name) =>
  html`<span class="explained" @keydown=${onKey} @pointerenter=${allow} @focusin=${allow}><button type="button" class="term" aria-describedby="meaning-${name}" @click=${focus}>${term}</button><span class="meaning" role="tooltip" id="meaning-${name}">${say(`meaning.${name}`)}</span></span>`;
