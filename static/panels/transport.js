/** Run, Step, Reset, and the perplexity slider. */

import { html, nothing } from "lit-html";
import { say } from "../locales/say.js";
import { isMoving, runOrPause } from "../widgets/actions.js";
import { button, slider } from "../widgets/controls.js";
import { explained } from "../widgets/explained.js";

/** @import { Component } from "../widgets/component.js" */

const SLIDER_RANGE = [2, 100];
const [PLAY, PAUSE] = ["M1 0l9 5-9 5z", "M1 0h3v10H1zM6 0h3v10H6z"];

/** @param {string} path */
const icon = (path) => html`<svg viewBox="0 0 10 10" aria-hidden="true"><path d=${path}/></svg>`;

/** @type {Component} */
export function transport(lab) {
  const { state } = lab;
  return () => {
    const { controls, perplexity, compare } = state.settings.value;
    const largest = (state.data.value?.points ?? Number.POSITIVE_INFINITY) - 2;
    const isCompared = compare.startsWith("perplexity:");
    const buttons = html`<div class="buttons">
      ${button(isMoving(lab) ? [icon(PAUSE), say("button.pause")] : [icon(PLAY), say("button.run")], () => runOrPause(lab), { primary: true })}
      ${button(say("button.step"), () => lab.step(1))}
      ${button(say("button.reset"), () => lab.reset())}
    </div>`;
    const dial = slider({
      label: say("setting.perplexity"),
      title: explained(say("setting.perplexity"), "perplexity"),
      value: perplexity,
      text: isCompared ? say("value.varies") : undefined,
      low: Math.min(SLIDER_RANGE[0], largest),
      high: Math.max(Math.min(SLIDER_RANGE[1], largest), Math.ceil(perplexity)),
      disabled: isCompared,
      onInput: (value) => lab.set({ perplexity: value }),
    });
    return html`${controls.includes("run") ? buttons : nothing}${controls.includes("perplexity") ? dial : nothing}`;
  };
}
