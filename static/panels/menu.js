/** The top bar. */
import { html, nothing } from "lit-html";
import { say } from "../locales/say.js";
import { siteUrl } from "../model/sharing/link.js";
import { button } from "../widgets/controls.js";

/** @import { Component } from "../widgets/component.js" */

/** @type {Component} */
export function menu(lab) {
  const title = () => html`<h1>${say("menu.name")}</h1><p class="soft">${say("menu.tagline")}</p>`;
  const present = () => {
    lab.view.presenting.value = true;
  };
  return () => html`${lab.mode === "page" ? title() : nothing}
    <div class="menu">
      <a href=${siteUrl("learn.html")} target=${lab.mode === "page" ? nothing : "_blank"}>${say("menu.learn")}</a>
      ${button(say("dialog.save"), () => lab.show("save"))}${button(say("dialog.share"), () => lab.show("share"))}${button(say("dialog.embed"), () => lab.show("embed"))}
      ${button(say("dialog.scenes"), () => lab.show("scenes"))}${button(say("menu.present"), present)}
      <button type="button" class="for-keyboards" aria-label=${say("dialog.shortcuts")} @click=${() => lab.show("shortcuts")}>?</button>
    </div>`;
}
