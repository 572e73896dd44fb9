/** The run's past. The KL curve itself is the scrubber; this adds its marks and buttons. */

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { bytesOf, CAP_BYTES, headOf } from "../../model/history.js";
import { exaggerationOf } from "../../model/methods.js";
import { entriesOf, isStill } from "../../model/settings.js";
import { mount } from "../../ui/component.js";
import { button, slider } from "../../ui/controls.js";
import { count } from "../../ui/format.js";
import { settingText } from "../shared/wording.js";

/** @import { Component } from "../shared/component.js" */

/** @param {import("../../model/history.js").Change} change */
const changeText = (change) =>
  change.kind === "settings"
    ? entriesOf(change.values)
        .map(([name, value]) => settingText(name, value))
        .join(", ")
    : say(`mark.${change.kind}`);

/** A fold in Trust, which the panel "timeline" opens. It says when a map depends on its history. @type {Component} */
export default function pastOfTheRun(lab) {
  const { frame, settings } = lab.state;
  const isOpen = computed(() => settings.value.panel === "timeline");
  const origin = computed(() => frame.value?.origin);
  /** @param {Event} event */
  function toggle(event) {
    event.preventDefault();
    lab.set({ panel: isOpen.peek() ? "trust" : "timeline" });
  }
  return () =>
    isStill(lab.state.shown.value)
      ? nothing
      : html`<details class="adjust past small" ?open=${isOpen.value}><summary @click=${toggle}>${say("timeline.title")}</summary>
      ${isOpen.value ? html`<div class="form">${mount(lab, timeline)}</div>` : nothing}</details>
    ${origin.value ? html`<p class="small soft">${say("timeline.history", { cause: say(`origin.${origin.value}`) })}</p>` : nothing}`;
}

/** @type {Component} */
function timeline(lab) {
  const step = computed(() => lab.state.frame.value?.step ?? 0);
  const replay = () => {
    lab.seek(0);
    lab.run();
  };
  return () => {
    const history = lab.state.history.value;
    const intro = html`<p class="small soft">${say("timeline.intro")}</p>`;
    if (!history) return intro;
    const map = lab.state.map.value;
    const until = map && !map.isBaseline ? exaggerationOf(map.settings).until : 0;
    const last = headOf(history).step;
    const marks = [
      { step: 0, text: say("mark.start") },
      ...(until && until <= last ? [{ step: until, text: say("mark.late") }] : []),
      ...history.marks.map((mark) => ({ step: mark.step, text: changeText(mark) })),
      ...(last ? [{ step: last, text: say("mark.latest") }] : []),
    ].sort((a, b) => a.step - b.step);
    const [used, cap] = [bytesOf(history.frames), CAP_BYTES].map((bytes) => bytes / 2 ** 20);
    return html`${intro}
      ${slider({ label: say("timeline.rewind"), value: step.value, text: count(step.value), low: history.frames[0].step, high: last, onInput: (to) => lab.seek(to) })}
      <div class="row">${button(say("timeline.replay"), replay, { disabled: !last })}
        ${button(say("timeline.back"), () => lab.seek(step.peek() - 1), { disabled: !step.value })}
        ${button(say("timeline.on"), () => lab.step(1))}</div>
      <div class="marks" role="group" aria-label=${say("timeline.marks")}>${marks.map(
        (
          mark,
        ) => html`<button type="button" aria-pressed=${mark.step === step.value} @click=${() => lab.seek(mark.step)}>
          <b>${count(mark.step)}</b> ${mark.text}</button>`,
      )}</div>
      <p class="small soft">${say("timeline.branching")}
        ${history.stride > 1 ? say("timeline.thinned", { used: used.toFixed(1), cap, stride: history.stride }) : say("timeline.memory", { used: used.toFixed(1), cap })}</p>`;
  };
}
