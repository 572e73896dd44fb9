import { signal } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../locales/say.js";
import { mount } from "./component.js";
import { adoptStyles } from "./styles.js";

/** @import { Component } from "./component.js" */

/**
 * Gives a function that starts a module's download, and reads a signal: null while the module is on
 * its way, and false if it failed to come.
 * @template Module
 * @param {() => Promise<Module>} load
 * @returns {() => Module | null | false}
 */
export function onDemand(load) {
  const module = signal(/** @type {Module | null | false} */ (null));
  let isAsked = false;
  return () => {
    if (!isAsked)
      load().then(
        (loaded) => (module.value = loaded),
        () => (module.value = false),
      );
    isAsked = true;
    return module.value;
  };
}

export const unavailable = () => html`<p role="alert">${say("status.view_failed")}</p>`;

/**
 * A component whose code is downloaded when it is first shown, with the `styles` that it exports.
 * @template {{ root: ShadowRoot | null }} Context
 * @param {() => Promise<{ default: Component<Context>, styles?: string }>} load
 * @returns {Component<Context>}
 */
export const lazy = (load) => (context) => {
  const loaded = onDemand(load);
  return () => {
    const module = loaded();
    if (module === null) return html`<p class="soft">${say("status.loading")}</p>`;
    if (!module) return unavailable();
    if (module.styles && context.root) adoptStyles(context.root, module.styles);
    return mount(context, module.default);
  };
};
