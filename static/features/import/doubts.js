/** Why the map of a table may mislead, each with the button that mends it. */
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";

/** @import { Doubt } from "#protocol" */
/** @import { Source } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

/**
 * @param {Source} source
 * @param {Doubt["remedy"]} remedy
 * @returns {Source}
 */
export function withRemedy(source, { prepare, missing, roles, ...options }) {
  const reading = { ...source.reading, ...options };
  if (roles) reading.roles = { ...reading.roles, ...roles };
  return { ...source, reading, ...(prepare && { prepare }), ...(missing && { missing }) };
}

/**
 * @param {Doubt[]} doubts
 * @param {((remedy: Doubt["remedy"]) => void) | undefined} apply
 */
export const doubtList = (doubts, apply) =>
  doubts.map(
    ({ message, action, remedy }) =>
      html`<div class="attention doubt small" role="note"><p>${say(message)}</p>
        ${action && apply ? button(say(action), () => apply(remedy)) : nothing}</div>`,
  );

/** Those of the map on screen. @param {Lab} lab */
export function doubtsOfMap(lab) {
  const own = lab.state.frame.value?.own;
  const source = own?.source;
  /** @param {Source} mended */
  function use(mended) {
    const { reading, prepare, missing } = mended;
    // A link to a table's address must hold the remedy too.
    if (lab.state.settings.peek().src)
      lab.set({ reading: JSON.stringify(reading), prepare, missing });
    else lab.readTable(mended);
    lab.tell(lab.settled().then(() => lab.run()));
  }
  return doubtList(own?.doubts ?? [], source && ((remedy) => use(withRemedy(source, remedy))));
}
