/** Run, Step, Reset, and the method's sliders. */

import { batch, computed, signal } from "@preact/signals-core";
import { least } from "d3-array";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { headOf } from "../../model/history.js";
import { textsOf } from "../../model/labels.js";
import { hasFixedLength, methodsOf, reachOf } from "../../model/methods.js";
import { modelOf } from "../../model/recipe.js";
import { comparedName } from "../../model/settings.js";
import { shortened } from "../../plot/glyphs.js";
import { mount } from "../../ui/component.js";
import { button, slider } from "../../ui/controls.js";
import { explained } from "../../ui/explained.js";
import { brief } from "../../ui/format.js";
import { lazy } from "../../ui/lazy.js";
import { isMoving, morph, runOrPause } from "../shared/actions.js";
import { holdSlider } from "../shared/listening.js";
import { columnTitle, settingName } from "../shared/wording.js";
import { attractionSlider } from "./attraction.js";

/** @import { Method } from "#catalogue" */
/** @import { NumberName } from "#settings" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Component } from "../shared/component.js" */

const PLAY = "M1 0l9 5-9 5z";
const PAUSE = "M1 0h3v10H1zM6 0h3v10H6z";

/** @param {string} path */
const icon = (path) => html`<svg viewBox="0 0 10 10" aria-hidden="true"><path d=${path}/></svg>`;

const sentenceBox = lazy(() => import("../encode/sentence-box.js"));

/** @type {import("../../model/screens.js").Control[]} */
const CONTROLS = ["run", "perplexity", "attraction", "layer", "sentence"];

/**
 * Those of the screen's controls that the data has a use for.
 * @param {Lab} lab
 * @returns {string[]}
 */
export function controlsOnOffer(lab) {
  const frame = lab.state.frame.value;
  const isOfUse = {
    layer: !!frame?.data.layers,
    sentence: !!frame && lab.hasSite && !!modelOf(frame) && !!textsOf(frame.data),
  };
  return CONTROLS.filter((name) => lab.has(name) && Reflect.get(isOfUse, name) !== false);
}

/** @param {Lab} lab */
function layerSlider(lab) {
  const settings = lab.state.settings.value;
  const layers = lab.state.data.value?.layers ?? [];
  const value = Math.min(settings.layer, layers.length);
  return html`<div class="layers">${slider({
    label: settingName("layer"),
    value,
    text: shortened(columnTitle(settings, layers[value - 1]?.name ?? ""), 30),
    low: 1,
    high: layers.length,
    onInput: (layer) => morph(lab, { layer }),
  })}</div>`;
}

/**
 * @param {(lab: Lab) => string[]} namesFor which of the controls it has
 * @returns {Component}
 */
export const transport = (namesFor) => (lab, scope) => {
  const { state } = lab;
  /** The setting whose slider a pointer holds. @type {NumberName | ""} */
  let held = "";
  for (const type of ["pointerup", "pointercancel"])
    scope.listen(window, type, () => {
      if (held) holdSlider(lab, held);
      held = "";
    });
  /** @param {NumberName} name */
  const pressOf =
    (name) =>
    (/** @type {PointerEvent} */ { target }) => {
      held = target instanceof HTMLInputElement && !target.disabled ? name : "";
      if (held) holdSlider(lab, held, true);
    };
  const names = computed(() => namesFor(lab).join(" "));
  /** Where the hand left the slider, which may be between two of its stops. */
  const thumb = signal(0);
  const isAtLastFrame = computed(() => {
    const history = state.history.value;
    const frame = state.frame.value;
    if (state.isFinished.value && !state.opening.value && hasFixedLength(state.settings.value))
      return true;
    return !lab.has("engine") && !!history && frame === headOf(history);
  });
  const runButtons = () => html`<div class="buttons">
      ${button(isMoving(lab) ? [icon(PAUSE), say("button.pause")] : [icon(PLAY), say("button.run")], () => runOrPause(lab), { primary: true })}
      ${button(say("button.step"), () => lab.step(1), { disabled: isAtLastFrame.value })}
      ${button(say("button.reset"), () => lab.reset())}
    </div>`;
  /** @param {Method["sliders"][number]} declared */
  function dial({ name, low, high, step }) {
    const settings = state.settings.value;
    const stops = state.sliderStops.value;
    const value = settings[name];
    const label = settingName(name);
    const isFirst = name === reachOf(settings);
    const isReach = methodsOf(settings).some(({ sliders }) => sliders[0]?.name === name);
    const nearestStop = least(stops, (stop) => Math.abs(stop - thumb.value));
    if (!lab.has("engine") && !(isFirst && stops.length)) return nothing;
    const isCompared = comparedName(settings) === name;
    // Whole numbers count neighbours, of which there are only so many.
    const largest = step === 1 ? (state.data.value?.points ?? Number.POSITIVE_INFINITY) - 2 : high;
    return slider({
      label,
      title: explained(label, name),
      value: isFirst && thumb.value && nearestStop === value ? thumb.value : value,
      text: isCompared ? say("value.varies") : brief(value),
      low: Math.min(low, largest),
      high: Math.max(Math.min(high, largest), Math.ceil(value)),
      step,
      disabled: isCompared,
      onPress: isReach ? pressOf(name) : undefined,
      onInput(moved) {
        batch(() => {
          if (isReach) holdSlider(lab, name, held === name);
          if (!isFirst) return lab.set({ [name]: moved });
          thumb.value = moved;
          lab.slide(moved);
        });
      },
    });
  }

  return () => {
    const settings = state.settings.value;
    const methods = methodsOf(settings).filter((method) => method.length);
    // Side by side, each method has one slider.
    const sliders = methods.flatMap((method) =>
      method.sliders.slice(0, methods.length > 1 ? 1 : undefined),
    );
    /** @param {string} name */
    const has = (name) => names.value.split(" ").includes(name);
    return html`${has("run") ? runButtons() : nothing}${has("perplexity") ? sliders.map(dial) : nothing}
      ${has("attraction") ? attractionSlider(lab) : nothing}
      ${has("layer") ? layerSlider(lab) : nothing}${has("sentence") ? mount(lab, sentenceBox) : nothing}`;
  };
};
