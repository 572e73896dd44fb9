import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { say } from "../locales/say.js";
import { mount } from "./component.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Component } from "./component.js" */

/** @param {Element | undefined} dialog */
const showModal = (dialog) =>
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected && !dialog.open)
      dialog.showModal();
  });

/**
 * Shows one dialog at a time.
 * @template Context
 * @param {(context: Context) => Signal<string>} openName names the open dialog, or is empty
 * @param {Record<string, Component<Context>>} dialogs
 * @returns {Component<Context>}
 */
export const dialogHost = (openName, dialogs) => (context, scope) => {
  const dialog = openName(context);
  const close = () => {
    dialog.value = "";
  };
  /** @type {HTMLDialogElement | undefined} */
  let element;
  /** @param {Element | undefined} now */
  const hold = (now) => {
    if (now) element = /** @type {HTMLDialogElement} */ (now);
    showModal(now);
  };
  // Closing it, rather than only removing it, gives the focus back.
  scope.watch(() => {
    if (!dialog.value) element?.close();
  });
  /** @param {Event} event */
  const onClose = (event) => event.target === element && !element.open && close();
  /**
   * The `close` event comes later, and would take with it a dialog that was opened meanwhile.
   * @param {Event} event
   */
  const onCancel = (event) => event.target === element && close();
  return () => {
    const shown = dialogs[dialog.value];
    if (!shown) return nothing;
    return html`<dialog ${ref(hold)} aria-labelledby="dialog-title" data-name=${dialog.value} @cancel=${onCancel} @close=${onClose}>
      <div class="row spread"><h2 id="dialog-title">${say(`dialog.${dialog.value}`)}</h2><button type="button" @click=${close}>${say("button.close")}</button></div>
      ${keyed(dialog.value, mount(context, shown))}
    </dialog>`;
  };
};
