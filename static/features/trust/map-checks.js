/** Ways to colour a map by how far it can be trusted, point by point. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { rowNumber } from "../../model/labels.js";
import { mount } from "../../ui/component.js";
import { select } from "../../ui/controls.js";
import { percent } from "../../ui/format.js";
import { pointView } from "../inspect/point-view.js";
import { ifRunHas } from "../map/about-one-map.js";
import { askEngine } from "../shared/ask-engine.js";
import { colorRamp } from "../shared/coloring.js";

/** @import { ReadonlySignal } from "@preact/signals-core" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */
/** @import { Component } from "../shared/component.js" */

/** Of the points. Settled maps of real clusters, at a fitting perplexity, have fewer that are loose. */
const MANY_LOOSE = 0.2;

/**
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {() => Lab["view"]["tint"]["value"]} tintNow
 */
function keepTinted({ view }, scope, tintNow) {
  scope.watch(() => {
    view.tint.value = tintNow();
  });
  scope.onClose(() => {
    view.tint.value = null;
  });
}

/**
 * @param {ReadonlySignal<import("../shared/ask-engine.js").MapAnswer<"quality"> | null>} quality
 * @returns {Component}
 */
const byError = (quality) => (lab, scope) => {
  keepTinted(lab, scope, () => {
    const now = quality.value;
    return now && { name: say("check.error"), map: now.map, values: now.lost, range: [0, now.k] };
  });
  return () =>
    quality.value
      ? colorRamp(lab.view.dark.value, [0, quality.value.k], (count) =>
          say("trust.lost", { count }),
        )
      : nothing;
};

/** @type {Component} */
function byDistance(lab, scope) {
  const answer = pointView(lab, scope, "distances", () => {});
  keepTinted(
    lab,
    scope,
    () =>
      answer.value && {
        name: say("check.distance_from", {
          row: rowNumber(lab.state.data.value, answer.value.point),
        }),
        values: answer.value.values,
        range: [0, answer.value.far],
      },
  );
  return () => html`${answer.value ? colorRamp(lab.view.dark.value, [0, answer.value.far]) : nothing}
    <p class="small">${say("check.distance_note")}</p>`;
}

/** @type {Component} */
function byLooseness(lab, scope) {
  const { isFinished } = lab.state;
  const answer = askEngine(lab, scope, "fractures", () => (isFinished.value ? {} : null));
  const tint = computed(() => {
    const now = answer.value;
    if (!now || "limit" in now) return null;
    const { map, scores, loose } = now;
    /** @type {[number, number]} */
    const range = [0, 2 * loose];
    const values = scores.map((score) => Math.min(score, range[1]));
    return { name: say("check.loose"), map, values, range };
  });
  keepTinted(lab, scope, () => tint.value);
  return () => {
    const now = answer.value;
    if (now && "limit" in now)
      return html`<p class="small">${say("check.too_many", { limit: now.limit })}</p>`;
    if (!tint.value)
      return html`<p class="small soft">${isFinished.value ? say("real.working") : say("check.unfinished")}</p>`;
    const { values, range } = tint.value;
    const share = values.filter((score) => 2 * score >= range[1]).length / values.length;
    return html`${colorRamp(lab.view.dark.value, range)}
      <p class="small">${say(share > MANY_LOOSE ? "check.many_loose" : "check.few_loose", { share: percent(share) })}
        <span class="soft">${say("check.loose_note")}</span></p>`;
  };
}

/**
 * @param {Parameters<typeof byError>[0]} quality
 * @returns {Component}
 */
export const mapChecks = (quality) => (lab) => {
  const chosen = signal("labels");
  /** @type {Record<string, Component | null>} */
  const checks = {
    labels: null,
    error: byError(quality),
    distance: byDistance,
    loose: ifRunHas("fractures", byLooseness),
  };
  /** @type {[string, string][]} */
  const options = Object.keys(checks).map((name) => [name, say(`check.${name}`)]);
  /** @param {string} name */
  const choose = (name) => {
    chosen.value = name;
  };
  return () => {
    const check = checks[chosen.value];
    return html`<div class="small">${select(say("check.title"), options, chosen.value, choose)}</div>${check ? mount(lab, check) : nothing}`;
  };
};
