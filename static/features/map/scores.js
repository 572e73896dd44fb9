/** The three scores by which maps of any method and any settings can be compared. */

import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { hasFormed } from "../../model/recipe.js";
import { askEngine } from "../shared/ask-engine.js";

export const SCORES = /** @type {const} */ (["local", "middle", "global"]);

/**
 * A line under a map. It is measured when the map rests, and never starts Python.
 * @param {number} map
 * @returns {import("../shared/component.js").Component}
 */
export const scoresOf = (map) => (lab, scope) => {
  const { frame, running, isJumping, python, knownClasses: classes } = lab.state;
  const answer = askEngine(
    lab,
    scope,
    "scores",
    () => {
      const isAtRest = hasFormed(frame.value) && !running.value && !isJumping.value;
      const canAsk =
        frame.value?.recorded?.views || frame.value?.answers || python.value.state === "live";
      return isAtRest && canAsk ? (classes.value ? { classes: classes.value.of } : {}) : null;
    },
    { map },
  );
  return () =>
    html`<dl class="scores">${SCORES.map((name) => html`<div title=${say(`score.${name}.meaning`)}><dt>${say(`score.${name}`)}</dt><dd>${answer.value?.[name].toFixed(2) ?? "–"}</dd></div>`)}</dl>`;
};

export const scoreMeanings = () =>
  html`<dl class="small soft meanings">${SCORES.map((name) => html`<div><dt>${say(`score.${name}`)}</dt> <dd>${say(`score.${name}.meaning`)}</dd></div>`)}</dl>`;
