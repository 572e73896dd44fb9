/** The sentences that the user has typed. A click shows one's nearest points. */
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { spotlightOf } from "../map/typed-sentences.js";

/** @import { Sentence } from "../../model/sentences.js" */

/**
 * @param {import("../../session/lab.js").Lab} lab
 * @param {Sentence[]} sentences
 * @param {boolean} [mayRemove]
 */
export function sentenceList(lab, sentences, mayRemove) {
  const spotlight = spotlightOf(lab);
  /** @param {Sentence} sentence */
  function row({ text }) {
    const isLit = spotlight.value.texts.includes(text);
    const light = () => {
      spotlight.value = { texts: isLit ? [] : [text] };
    };
    const remove = () =>
      lab.additions.setSentences(lab.state.sentences.peek().filter((each) => each.text !== text));
    return html`<li><button type="button" class="stretch" aria-pressed=${isLit} @click=${light}><bdi>${shortened(text, 200)}</bdi></button>
      ${mayRemove ? html`<button type="button" aria-label="${say("work.remove")}: ${text}" @click=${remove}>×</button>` : nothing}</li>`;
  }
  return sentences.length
    ? html`<section class="typed small"><b>${say("explore.typed")}</b><ul>${sentences.map(row)}</ul></section>`
    : nothing;
}
