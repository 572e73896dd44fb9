import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";

/** Runs a dialog's actions, and shows why the last one failed. */
export function attempts() {
  const error = signal("");
  return {
    /** @param {() => unknown} action */
    async attempt(action) {
      error.value = "";
      try {
        await action();
      } catch (failure) {
        error.value = /** @type {Error} */ (failure).message;
      }
    },
    failure: () =>
      error.value ? html`<p class="message error" role="alert">${error.value}</p>` : nothing,
  };
}
