import { html } from "lit-html";

/**
 * Buttons of which one is chosen, each with a line about it.
 * @param {string} label
 * @param {{ title: string, about: string, isChosen: () => boolean, choose: () => unknown }[]} cards
 */
export const choiceCards = (label, cards) =>
  html`<div class="choice-cards" role="group" aria-label=${label}>${cards.map(
    ({ title, about, isChosen, choose }) =>
      html`<button type="button" aria-pressed=${isChosen()} @click=${choose}>
        <b>${title}</b> <span class="small soft">${about}</span></button>`,
  )}</div>`;
