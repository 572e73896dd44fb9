import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { say } from "../locales/say.js";
import { mount } from "./component.js";

/** @import { Component } from "./component.js" */

/** @param {Element | undefined} dialog */
const showModal = (dialog) =>
  queueMicrotask(() => {
    if (dialog instanceof HTMLDialogElement && dialog.isConnected && !dialog.open)
      dialog.showModal();
  });

/** Closes the dialog, and brings the map into view, ready for Space. @param {import("../session/lab.js").Lab} lab */
export function closeToMap(lab) {
  lab.show("");
  const canvas = lab.root?.querySelector("canvas");
  canvas?.focus({ preventScroll: true });
  lab.root?.querySelector(".lab > *")?.scrollIntoView({ block: "nearest" });
}

/** Shows the dialog that the store names. @param {Record<string, Component>} dialogs @returns {Component} */
export const dialogHost = (dialogs) => (lab, scope) => {
  const { dialog } = lab.view;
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
  /** The `close` event comes later, and would take with it a dialog that was opened meanwhile. @param {Event} event */
  const onCancel = (event) => event.target === element && close();
  return () => {
    const shown = dialogs[dialog.value];
    if (!shown) return nothing;
    return html`<dialog ${ref(hold)} aria-labelledby="dialog-title" data-name=${dialog.value} @cancel=${onCancel} @close=${onClose}>
      <div class="row spread"><h2 id="dialog-title">${say(`dialog.${dialog.value}`)}</h2><button type="button" @click=${close}>${say("button.close")}</button></div>
      ${keyed(dialog.value, mount(lab, shown))}
    </dialog>`;
  };
};
