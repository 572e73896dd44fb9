/** What Python is doing, what it asks leave for, and anything that went wrong, over the map. */

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { MODEST } from "../../model/cost.js";
import { headOf } from "../../model/history.js";
import { button, progressBar } from "../../ui/controls.js";
import { reviewAddress } from "../import/open-files.js";
import { scenesOf } from "../scenes/scenes.js";

/** @import { Component } from "../shared/component.js" */

/** @param {import("../../model/cost.js").Cost} cost */
const costText = ({ bytes, stepSeconds }) =>
  bytes > MODEST.bytes
    ? say("cost.memory", { gigabytes: +(bytes / 1e9).toPrecision(2) })
    : say("cost.time", { seconds: +stepSeconds.toPrecision(1) });

/**
 * @param {string} text
 * @param {unknown[]} buttons
 */
const alert = (text, ...buttons) =>
  html`<div class="message error" role="alert"><p>${text}</p>${buttons}</div>`;

/** @type {Component} */
export function status(lab) {
  const { state } = lab;
  /** A scene's slide needs no Python, so what Python does behind it is no reason to cover it. */
  const isComplete = computed(() => {
    const saved = scenesOf(lab).showing.value?.frame;
    const head = state.history.value && headOf(state.history.value);
    const isAsSaved =
      saved?.maps === head?.maps && saved?.settings.panel === state.settings.value.panel;
    const goesOn = state.running.value && state.frame.value === head;
    return (
      lab.has("toolbar") && isAsSaved && !goesOn && !state.opening.value && !state.isJumping.value
    );
  });
  return () => {
    const python = state.python.value;
    const progress = state.progress.value;
    const notice = state.notice.value;
    const cost = state.costInQuestion.value;
    const dismiss = button(say("button.dismiss"), () => lab.notify(""));
    const cancel = button(say("button.cancel"), () => lab.cancel());
    const { reviewable } = notice ?? {};
    const review = reviewable
      ? button(say("status.review"), () => reviewAddress(lab, reviewable))
      : nothing;
    return html`<div class="messages">
      ${python.state === "loading" && !isComplete.value ? progressBar(python.progress) : nothing}
      ${progress && !isComplete.value ? progressBar(progress, cancel) : nothing}
      ${
        cost
          ? alert(
              costText(cost),
              button(say("cost.allow"), () => lab.allow(), { primary: true }),
              cancel,
            )
          : nothing
      }
      ${
        python.state === "failed"
          ? alert(
              say(python.message),
              button(say("button.retry"), () => lab.retry(), { primary: true }),
            )
          : nothing
      }
      ${notice?.isError ? alert(notice.text, review, dismiss) : nothing}
      <div role="status">${notice && !notice.isError ? html`<div class="message"><p>${notice.text}</p>${dismiss}</div>` : nothing}</div>
    </div>`;
  };
}
