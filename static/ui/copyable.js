import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { say } from "../locales/say.js";

/** @param {Event} event */
async function copy(event) {
  const box = /** @type {Element} */ (
    /** @type {Element} */ (event.currentTarget).closest(".copyable")
  );
  const field = /** @type {HTMLTextAreaElement} */ (box.querySelector("textarea"));
  const note = /** @type {HTMLElement} */ (box.querySelector("[role=status]"));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    note.textContent = say("copy.done");
  } catch {
    note.textContent = say("copy.selected"); // Frames may have no clipboard.
  }
}

/**
 * Text to take away. Other text gets a new note, as it hasn't been copied.
 * @param {string} label
 * @param {string} text
 * @param {number} [rows]
 */
export const copyable = (label, text, rows = 2) => html`<div class="copyable">
  <div class="row"><h3 class="stretch">${label}</h3>${keyed(text, html`<span class="small soft" role="status"></span>`)}
    <button type="button" aria-label=${say("copy.named", { label })} @click=${copy}>${say("copy.button")}</button></div>
  <textarea readonly spellcheck="false" aria-label=${label} rows=${rows} .value=${text}></textarea></div>`;
