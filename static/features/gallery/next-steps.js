/** Three small pictures of where to go after the first run. */
import { html } from "lit-html";
import { linkEntries, toFragment } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { FRESH_START, lastStep } from "../../model/settings.js";
import { liveCanvas } from "../../ui/canvas.js";
import { hasTakenStep, NEXT_SETS } from "../shared/first-run.js";
import { thumbnail } from "./thumbnail.js";

export { default as styles } from "./next-steps.css";

const SHEET = html`<svg viewBox="0 0 48 32" aria-hidden="true"><path d="M3 5h22v22H3zM3 12h22M3 19.5h22M12 5v22M28 16h6m-2.5-2.5L34 16l-2.5 2.5"/><path d="M39 9h0M43 11h0M40 13h0M44 20h0M40 22h0M44 24h0" stroke-width="3.5"/></svg>`;

/**
 * Leaves the map on screen in the browser's history, so that Back shows it finished.
 * @param {import("../../session/lab.js").Lab} lab
 */
function leaveBehind({ state }) {
  const settings = state.settings.peek();
  const { href } = location;
  const finished = toFragment(linkEntries({ ...settings, step: lastStep(settings) }));
  history.replaceState(history.state, "", finished);
  history.pushState(history.state, "", href);
}

/** @type {import("../shared/component.js").Component} */
export default function nextSteps(lab, scope) {
  /** @param {string} name */
  function pictureOf(name) {
    const canvas = liveCanvas(scope, "", () => thumbnail(name, lab.view.theme.value));
    canvas.setAttribute("aria-hidden", "true");
    return canvas;
  }
  /** @param {string} data */
  function take(data) {
    if (data !== lab.state.settings.peek().data) leaveBehind(lab);
    hasTakenStep(lab).value = true;
    lab.setAndRun({ ...FRESH_START, data });
  }
  /**
   * @param {string} name
   * @param {unknown} picture
   * @param {() => void} go
   */
  const step = (name, picture, go) =>
    html`<button type="button" aria-current=${name === lab.state.settings.value.data} @click=${go}><span>${picture}</span>${say(`next.${name}`)}</button>`;
  const pictures = NEXT_SETS.map(pictureOf);
  return () => html`<div role="group" aria-label=${say("next.title")}>
    ${NEXT_SETS.map((data, i) => step(data, pictures[i], () => take(data)))}
    ${step("own", SHEET, () => lab.show("gallery"))}</div>`;
}
