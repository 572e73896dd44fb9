/** Take away one of the method's ideas, or meddle with its map, and see what comes of it. */
import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { ofMethod, say } from "../../locales/say.js";
import { isNumeric } from "../../model/labels.js";
import { uses } from "../../model/methods.js";
import { comparedName, defaultsFor, MAKERS } from "../../model/settings.js";
import { shortened } from "../../plot/glyphs.js";
import { liveCanvas } from "../../ui/canvas.js";
import { button, checkbox, select, slider } from "../../ui/controls.js";
import { attractionSlider } from "../run/attraction.js";
import { morph } from "../shared/actions.js";
import { finePrint } from "../shared/fine-print.js";
import { kernelChart } from "./kernel-chart.js";
import { shaken } from "./shaking.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Component } from "../shared/component.js" */

/** For data whose default has none. */
const USUAL_EXAGGERATION = 4;

/**
 * A slider that morphs the map.
 * @param {Lab} lab
 * @param {import("#settings").NumberName} name
 * @param {number} high
 * @param {number} step
 */
const dial = (lab, name, high, step) =>
  slider({
    label: say(`setting.${name}`),
    value: lab.state.settings.value[name],
    low: 0,
    high,
    step,
    onInput: (value) => morph(lab, { [name]: value }),
  });

/** @param {Lab} lab */
function supervision(lab) {
  const { supervise } = lab.state.settings.value;
  const columns = lab.state.data.value?.columns.filter((column) => !isNumeric(column)) ?? [];
  if (!columns.length) return nothing;
  const options = columns.map(
    ({ name }) => /** @type {[string, string]} */ ([name, shortened(name, 40)]),
  );
  return html`<div>${select(say("setting.supervise"), [["", say("explore.no_colour")], ...options], supervise, (name) => morph(lab, { supervise: name }))}
    ${supervise ? dial(lab, "supervision", 1, 0.05) : nothing}</div>`;
}

/** @type {Component} */
export default function breakIt(lab, scope) {
  const { state, view } = lab;
  const curves = liveCanvas(scope, say("break.chart"), () =>
    kernelChart(view.theme.value, (state.map.value?.settings ?? state.shown.value).kernel),
  );
  const canShake = computed(() => !!state.map.value?.step && !state.map.value.isBaseline);
  /** @param {boolean} isOn */
  const setBeside = (isOn) =>
    lab.setAndRun(isOn ? { compare: `algorithm:${MAKERS}`, baseline: false } : { compare: "" });
  return () => {
    const settings = state.settings.value;
    const { exaggeration, labels, data } = settings;
    const { kernel } = state.chosen.value;
    if (!lab.has("extras") && comparedName(settings) === "kernel")
      return html`<div class="chart grows"><div>${curves}</div></div>`;
    /**
     * @param {import("#settings").SettingName} name
     * @param {unknown} control
     */
    const ifUsed = (name, control) => (uses(state.chosen.value, name) ? control : nothing);
    return html`${finePrint(lab, say("break.intro"))}
      ${ifUsed(
        "kernel",
        html`<div>${checkbox(say("break.swap"), kernel === "gaussian", (isOn) => morph(lab, { kernel: isOn ? "gaussian" : "student" }))}
        ${finePrint(lab, say("break.crowding"))}</div>
        <div class="chart grows low"><div>${curves}</div></div>`,
      )}
      ${ifUsed(
        "exaggeration",
        checkbox(say("break.no_exaggeration"), exaggeration === 1, (isOn) =>
          lab.setAndRun({
            exaggeration: isOn ? 1 : Math.max(USUAL_EXAGGERATION, defaultsFor(data).exaggeration),
          }),
        ),
      )}
      ${ifUsed("held_exaggeration", html`<div>${attractionSlider(lab)}${checkbox(say("break.beside"), comparedName(settings) === "algorithm", setBeside)}</div>`)}
      ${ifUsed("negative_sample_rate", html`<div>${dial(lab, "negative_sample_rate", 50, 1)}${finePrint(lab, say("break.samples"))}</div>`)}
      ${checkbox(say(ofMethod("break.hide", state.algorithm.value)), !labels, (isOn) => lab.set({ labels: !isOn }))}
      ${supervision(lab)}
      <div class="row">${button(say("break.perturb"), () => lab.perturb(shaken), { disabled: !canShake.value })}<span class="small soft stretch">${say("break.perturb_note")}</span></div>`;
  };
}
