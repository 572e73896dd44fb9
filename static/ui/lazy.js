import { signal } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../locales/say.js";
import { mount } from "./component.js";

/** @import { Component } from "./component.js" */

/** @type {Component} */
const unavailable = () => () => html`<p role="alert">${say("status.view_failed")}</p>`;

/** A component whose code is downloaded when it is first shown. @param {() => Promise<{ default: Component }>} load @returns {Component} */
export const lazy = (load) => (lab) => {
  const component = signal(/** @type {Component | null} */ (null));
  load()
    .catch(() => ({ default: unavailable }))
    .then((module) => {
      component.value = module.default;
    });
  return () =>
    component.value
      ? mount(lab, component.value)
      : html`<p class="soft">${say("status.loading")}</p>`;
};
