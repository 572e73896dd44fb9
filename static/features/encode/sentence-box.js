/** The box under a map of sentences, which takes one more. */
import { signal } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../../locales/say.js";

export { default as styles } from "./sentence-box.css";

/** @type {import("../shared/component.js").Component} */
export default function sentenceBox(lab) {
  const isBusy = signal(false);
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (
      /** @type {HTMLFormElement} */ (event.target)[0]
    );
    const add = async () => {
      await (await import("./add-sentence.js")).addSentence(lab, field.value);
      field.value = "";
    };
    isBusy.value = true;
    lab.notify("");
    lab.tell(add().finally(() => (isBusy.value = false)));
  }
  return () => html`<form class="sentence" @submit=${submit}>
    <input type="text" dir="auto" required aria-label=${say("encode.type")} placeholder=${say("encode.type")}>
    <button ?disabled=${isBusy.value}>${say(isBusy.value ? "stage.working" : "encode.place")}</button></form>`;
}
