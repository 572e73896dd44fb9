import { signal } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../locales/say.js";
import { mount } from "./component.js";
import { adoptStyles } from "./styles.js";

/** @import { Component } from "./component.js" */

const unavailable = () => () => html`<p role="alert">${say("status.view_failed")}</p>`;

/**
 * A component whose code is downloaded when it is first shown, with the `styles` that it exports.
 * @template {{ root: ShadowRoot | null }} Context
 * @param {() => Promise<{ default: Component<Context>, styles?: string }>} load
 * @returns {Component<Context>}
 */
export const lazy = (load) => (context) => {
  const component = signal(/** @type {Component<Context> | null} */ (null));
  load().then(
    (module) => {
      if (module.styles && context.root) adoptStyles(context.root, module.styles);
      component.value = module.default;
    },
    () => {
      component.value = unavailable;
    },
  );
  return () =>
    component.value
      ? mount(context, component.value)
      : html`<p class="soft">${say("status.loading")}</p>`;
};
