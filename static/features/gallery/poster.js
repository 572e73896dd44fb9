/** Stands in for a map that needs Python, until the reader asks for it. */
import { html, nothing } from "lit-html";
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { liveCanvas } from "../../ui/canvas.js";
import { button } from "../../ui/controls.js";
import { dataTitle, mainSetting } from "../shared/wording.js";
import { thumbnail } from "./thumbnail.js";

export { default as styles } from "./poster.css";

/** @import { Component } from "../shared/component.js" */

/** @type {Component} */
export default function poster(lab, scope) {
  const picture = liveCanvas(scope, say("poster.glimpse"), () => {
    const { data } = lab.state.settings.value;
    return DATA_SETS[data] ? thumbnail(data, lab.view.theme.value) : null;
  });
  const start = () => (lab.state.settings.peek().step ? lab.step(0) : lab.run());
  return () => {
    const settings = lab.state.settings.value;
    const isIdle = lab.state.python.value.state === "idle";
    const isWaiting = !lab.state.opening.value && lab.state.python.value.state !== "failed";
    return html`${DATA_SETS[settings.data] ? html`<div>${picture}</div>` : nothing}
      <p><b>${dataTitle(settings)}</b> · ${mainSetting(settings)}</p>
      ${isWaiting ? button(isIdle ? say("poster.python") : say("poster.start"), start, { primary: true }) : nothing}
      ${isIdle ? html`<p class="small soft">${say("poster.download")}</p>` : nothing}`;
  };
}
