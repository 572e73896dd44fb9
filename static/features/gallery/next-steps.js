/** Three small pictures of where to go after the first run. */
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { FRESH_START } from "../../model/settings.js";
import { liveCanvas } from "../../ui/canvas.js";
import { thumbnail } from "./thumbnail.js";

export { default as styles } from "./next-steps.css";

const SHEET = html`<svg viewBox="0 0 48 32" aria-hidden="true"><path d="M3 5h22v22H3zM3 12h22M3 19.5h22M12 5v22M28 16h6m-2.5-2.5L34 16l-2.5 2.5"/><path d="M39 9h0M43 11h0M40 13h0M44 20h0M40 22h0M44 24h0" stroke-width="3.5"/></svg>`;

/** @type {import("../shared/component.js").Component} */
export default function nextSteps(lab, scope) {
  /** @param {string} name */
  function pictureOf(name) {
    const canvas = liveCanvas(scope, "", () => thumbnail(name, lab.view.theme.value));
    canvas.setAttribute("aria-hidden", "true");
    return canvas;
  }
  /**
   * @param {string} name
   * @param {unknown} picture
   * @param {() => void} go
   */
  const step = (name, picture, go) =>
    html`<button type="button" @click=${go}><span>${picture}</span>${say(`next.${name}`)}</button>`;
  const steps = [
    ...["clothes", "subgroups"].map((data) =>
      step(data, pictureOf(data), () => lab.setAndRun({ ...FRESH_START, data })),
    ),
    step("own", SHEET, () => lab.show("gallery")),
  ];
  return () => html`<div role="group" aria-label=${say("next.title")}>${steps}</div>`;
}
