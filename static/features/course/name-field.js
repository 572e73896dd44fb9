/** Who is signed in, and any other work in this browser that may be theirs. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { progress, whereKept } from "./hand-in.js";

/** @import { Work } from "./work.js" */

const LONGEST_NAME = 80;
const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Work} work
 * @param {Work["offers"]["value"][number]} offered
 */
function offer(work, { item, value, canBeAdded }) {
  const what = say(value.name ? "homework.offer.named" : "homework.offer.unnamed", {
    date: dates.format(item.changed),
    exercises: new Set(value.entries.map(({ name }) => name)).size,
    parts: Object.keys(value.code).length,
  });
  const action = canBeAdded ? say("homework.offer.add") : say("homework.offer.open");
  return html`<div class="offer"><p>${what} ${canBeAdded ? nothing : say("homework.offer.apart")}</p>
    ${button(action, () => work.take(item.id))}</div>`;
}

/** @param {Work} work */
export function nameField(work) {
  // The name is locked until then, or the next student could type over it and take this one's work.
  const isCorrecting = signal(false);

  const field = () => /** @type {HTMLInputElement} */ (document.getElementById("name"));

  function correct() {
    isCorrecting.value = true;
    field().focus();
    field().select();
  }

  function cancel() {
    isCorrecting.value = false;
    field().value = work.name.peek();
  }

  async function save() {
    isCorrecting.value = false;
    const name = field().value.trim();
    if (name) await work.giveName(name);
    field().value = work.name.peek();
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, isComposing }) {
    if (!isCorrecting.peek() || isComposing) return;
    if (key === "Enter") save();
    if (key === "Escape") cancel();
  }
  const signIn = () => work.name.peek() || save();
  const clear = () => confirm(say("homework.sure")) && work.signOut(true);

  return () => {
    const name = work.name.value;
    const seed = work.seed.value;
    const isEditing = !!name && isCorrecting.value;
    const signedIn = [
      button(say("homework.correct"), correct),
      button(say("homework.sign_out"), () => work.signOut(false)),
    ];
    // Alone under an empty field, it would look like the button that signs in.
    const clearing = name || work.hasBegun.value ? [button(say("homework.clear"), clear)] : [];
    const buttons = isEditing
      ? [
          button(say("homework.save_name"), save, { primary: true }),
          button(say("homework.cancel"), cancel),
        ]
      : [...(name ? signedIn : []), ...clearing];
    return html`<div class="actions"><label>${say("homework.name")}
        <input id="name" type="text" dir="auto" autocomplete="off" maxlength=${LONGEST_NAME} .value=${name} ?readonly=${!!name && !isEditing}
          @change=${signIn} @keydown=${onKey}></label>${buttons}</div>
      ${isEditing ? html`<p>${say("homework.correcting")}</p>` : nothing}
      <p class="about">${progress(work)} ${name && name !== seed ? say("homework.own_seed", { seed }) : nothing} ${whereKept(work)}</p>
      <div aria-live="polite">${work.offers.value.map((offered) => offer(work, offered))}</div>`;
  };
}
