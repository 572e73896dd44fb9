/** The map in words, for screen readers. It speaks when a run stops, and never during one. */
import { signal, untracked } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { labelText, rowNumber } from "../../model/labels.js";
import { classShare } from "../../model/map-measures.js";
import { mapOf } from "../../model/recipe.js";
import { lossName, lossText } from "../shared/wording.js";
import { whatWasFound } from "./findings.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Component } from "../shared/component.js" */

const QUIET_MS = 700;

/** @param {Lab} lab */
function describe(lab) {
  const frame = lab.state.frame.value;
  const data = lab.state.data.value;
  const classes = lab.state.knownClasses.value;
  if (!frame || !data) return "";
  const index = lab.state.activeMap.value;
  const { step, loss, positions, settings, isImported } = mapOf(frame, index);
  const sentences = [
    say(isImported ? "caption.elsewhere" : "summary.map", {
      points: data.points,
      step,
      loss: lossName(settings.algorithm),
      kl: lossText(loss),
    }),
  ];
  if (frame.maps.length > 1)
    sentences.unshift(say("summary.which", { number: index + 1, all: frame.maps.length }));
  if (lab.state.column.value?.role === "region") sentences.push(whatWasFound(lab));
  else if (classes && lab.state.showLabels.value) {
    const { share, chance } = classShare(positions, classes);
    const gain = (share - chance) / (1 - chance);
    const code = gain < 0.2 ? "summary.mixed" : gain < 0.9 ? "summary.partly" : "summary.apart";
    sentences.push(say(code, { count: classes.names.length }));
  }
  return sentences.join(" ");
}

/** @type {Component} */
export function summary(lab, scope) {
  const { mode, root } = lab;
  const text = signal("");
  const spoken = signal("");
  scope.watch(() => {
    if (lab.state.running.value) return;
    for (const source of [lab.state.frame, lab.state.classes, lab.state.activeMap]) source.value;
    const timer = setTimeout(() => {
      text.value = untracked(() => describe(lab));
      // Of several figures on a page, only the one in use speaks.
      if (mode === "page" || root?.activeElement) spoken.value = text.peek();
    }, QUIET_MS);
    return () => clearTimeout(timer);
  });
  scope.watch(() => {
    const point = lab.view.pinned.value;
    if (point < 0 || !root?.activeElement) return;
    const label = lab.state.showLabels.peek() ? lab.state.column.peek()?.values[point] : "";
    spoken.value = `${say("point.row", { row: rowNumber(lab.state.data.peek(), point) })}. ${labelText(label ?? "")}`;
  });
  return () =>
    html`<p id="summary" hidden>${text.value}</p><p class="unseen" aria-live="polite">${spoken.value}</p>`;
}
