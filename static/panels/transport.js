/** Run, Step, Reset, and the perplexity slider. */

import { html, nothing } from "lit-html";
import { say } from "../locales/say.js";
import { isMoving, runOrPause } from "../widgets/actions.js";
import { button, slider } from "../widgets/controls.js";

/** @import { Component } from "../widgets/component.js" */

const SLIDER_RANGE = [2, 100];

/** @type {Component} */
export function transport(lab) {
  const { state } = lab;
  return () => {
    const { controls, perplexity, compare } = state.settings.value;
    const largest = (state.data.value?.points ?? Number.POSITIVE_INFINITY) - 2;
    const isCompared = compare.startsWith("perplexity:");
    const buttons = html`<div class="buttons">
      ${button(isMoving(lab) ? say("button.pause") : say("button.run"), () => runOrPause(lab), { primary: true })}
      ${button(say("button.step"), () => lab.step(1))}
      ${button(say("button.reset"), () => lab.reset())}
    </div>`;
    const dial = slider({
      label: say("setting.perplexity"),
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
