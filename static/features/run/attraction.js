/** The spectrum of attraction: one slider from t-SNE to the spectral limit. */
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { uses } from "../../model/methods.js";
import { slider } from "../../ui/controls.js";
import { brief } from "../../ui/format.js";
import { morph } from "../shared/actions.js";

/** The slider is in powers of ten. */
const MOST_HELD = 2;

/** @param {number} held */
function likeness(held) {
  if (held < 2) return say("break.own_balance");
  if (held < 12) return say("break.like_umap");
  return held < 60 ? say("break.like_forceatlas") : say("break.spectral");
}

/** @param {import("../../session/lab.js").Lab} lab */
export function attractionSlider(lab) {
  const settings = lab.state.settings.value;
  if (!uses(settings, "held_exaggeration")) return nothing;
  const held = settings.held_exaggeration;
  return html`<div class="attraction">${slider({
    label: say("setting.held_exaggeration"),
    value: Math.log10(held),
    text: brief(held),
    low: 0,
    high: MOST_HELD,
    step: 0.05,
    onInput: (power) => morph(lab, { held_exaggeration: +(10 ** power).toPrecision(2) }),
  })}<p class="small soft">${likeness(held)}</p></div>`;
}
