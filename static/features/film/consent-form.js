/** What a film of the user's own table leaves out, and the choices that put it back. */
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { checkbox } from "../../ui/controls.js";
import { canRunAgain } from "./footage.js";
import { columnsInFilm, firstStepShown } from "./in-public.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Consent } from "./in-public.js" */

/**
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {Signal<Consent>} consent
 * @param {Signal<import("./footage.js").Subject>} subject
 */
export function consentForm(lab, frame, consent, subject) {
  if (!frame.own) return nothing;
  const now = consent.value;
  const { columns, showsFeatures } = now;
  /** @param {string} name */
  const tick = (name) =>
    checkbox(shortened(name, 30), columns.includes(name), (isOn) => {
      const others = columns.filter((other) => other !== name);
      consent.value = { ...now, columns: isOn ? [...others, name] : others };
    });
  const names = columnsInFilm(lab);
  const isRandom = subject.value === "random";
  const isRun = isRandom || subject.value === "run";
  const first = isRun ? firstStepShown(lab, frame, { ...now, showsFeatures: false }) : 0;
  const isCut = first > 0 && !isRandom && !showsFeatures;
  return html`${names.length ? html`<fieldset><legend>${say("film.columns")}</legend>${names.map(tick)}</fieldset>` : nothing}
    ${isCut ? html`<p class="attention">${say("film.starts_late", { step: first })}</p>` : nothing}
    ${first && canRunAgain(lab, frame) ? checkbox(say("film.random"), isRandom, (isOn) => (subject.value = isOn ? "random" : "run")) : nothing}
    ${
      frame.own.features.length
        ? checkbox(say("film.show_features"), showsFeatures, (isOn) => {
            consent.value = { ...now, showsFeatures: isOn };
          })
        : nothing
    }`;
}
