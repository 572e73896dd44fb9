/** What the map shows, and what not to read into it. */
import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { ofMethod, say } from "../../locales/say.js";
import { separation } from "../../model/labels.js";
import { dimensionsOf } from "../../model/layers.js";
import { isSupervised, reachOf, runsEdits, uses } from "../../model/methods.js";
import { comparedName, lastStep, parseCompare } from "../../model/settings.js";
import { isAfterFirstRun } from "../shared/first-run.js";
import { settingName, settingText } from "../shared/wording.js";
import { whatTheLayerHas, whatTheSliderDid, whatWasFound } from "./findings.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Classes } from "../../model/labels.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Component } from "../shared/component.js" */

/** Of the distance between classes over that within them. */
const GATHERING = 1.4;
const APART = 6;
const YOUNG_UNTIL = 60;

/**
 * What the classes of a run from a random start are doing, by how far apart they are.
 * @param {Frame} frame
 * @param {Classes} classes
 * @param {number} end
 */
function phase({ maps, step }, classes, end) {
  const ratio = separation(maps[0].positions, classes) ?? 0;
  if (step >= end) return ratio < APART ? "" : say("caption.found");
  if (ratio >= APART) return say("caption.parting");
  if (step > YOUNG_UNTIL) return "";
  return ratio < GATHERING ? say("caption.finding") : say("caption.gathering");
}

/** @param {Lab} lab */
function whatIsShown(lab) {
  const { state } = lab;
  const frame = state.frame.value;
  const classes = state.knownClasses.value;
  const hasButtons = lab.has("run");
  if (!frame) return say(ofMethod("caption.none", state.algorithm.value));
  const { settings, step, origin, data } = frame;
  /**
   * @param {string} code
   * @param {Record<string, unknown>} [values]
   */
  const sayOwn = (code, values) => say(ofMethod(code, state.algorithm.value), values);
  if (runsEdits(frame)) return sayOwn("caption.edited");
  if (frame.unrunCode) return sayOwn("caption.unrun");
  const measured = whatTheSliderDid(lab) || whatTheLayerHas(lab);
  if (measured) return measured;
  if (comparedName(settings) === "algorithm") return say("caption.methods");
  if (comparedName(settings) === reachOf(settings)) return sayOwn("caption.perplexities");
  const subject = say("caption.subject", {
    points: data.points,
    dimensions: dimensionsOf(data, settings.layer),
  });
  if (!step) {
    const text =
      settings.init === "random"
        ? say("caption.dropped", { subject })
        : settings.init === "pca"
          ? say("caption.smear", { subject })
          : settings.init === "spectral"
            ? say("caption.spectral", { subject })
            : say("caption.start", { subject });
    return hasButtons ? `${text} ${say("caption.press_run")}` : text;
  }
  if (
    uses(settings, "exaggeration") &&
    step < settings.exaggeration_steps &&
    settings.exaggeration > 1
  )
    return say("caption.early");
  if (settings.dims === 3) return say("caption.solid", { subject });
  const found = whatWasFound(lab);
  if (found) return found;
  const isTold =
    !origin &&
    classes &&
    settings.init === "random" &&
    frame.maps.length === 1 &&
    !isSupervised(settings);
  if (uses(settings, "first_rate") && step >= lastStep(settings))
    return say("caption.cooled", { subject });
  return (
    (isTold && phase(frame, classes, lastStep(state.shown.value))) ||
    sayOwn("caption.descent", { subject })
  );
}

/** What a reader would take the maps for, and they are not. @param {Frame} frame */
function warning({ settings, used }) {
  const compare = parseCompare(settings.compare);
  const left = compare?.values.slice(used.length) ?? [];
  if (left.length) return say("caption.left_out", { value: String(left) });
  if (isSupervised(settings)) return say("caption.supervised");
  const isIdle = {
    tail: settings.kernel === "gaussian",
    seed: settings.init !== "random",
    theta: used[0].method !== "barnes_hut",
    intrinsic_target: !settings.intrinsic,
  };
  if (compare && (Reflect.get(isIdle, compare.name) || !uses(settings, compare.name)))
    return say("caption.idle", { setting: settingName(compare.name) });
  if (uses(settings, "kernel") && settings.kernel === "gaussian" && compare?.name !== "kernel")
    return say("caption.gaussian");
  return "";
}

/** @type {Component} */
export function caption(lab) {
  const { frame } = lab.state;
  const text = computed(() => whatIsShown(lab));
  const caveat = computed(() => (frame.value ? warning(frame.value) : ""));
  const hint = computed(() => {
    const now = frame.value;
    const reach = now && reachOf(now.settings);
    if (reach && now.recorded?.as === "sweep")
      return say("caption.sweep_result", { setting: settingText(reach, now.settings[reach]) });
    if (isAfterFirstRun(lab) && !now?.origin) return say("caption.next_slider");
    return now?.step ? say("caption.trust") : "";
  });
  const secondLine = () =>
    caveat.value
      ? html`<p class="history">${caveat.value}</p>`
      : lab.has("hint")
        ? html`<p class="soft">${hint.value}</p>`
        : nothing;
  const authors = computed(() => lab.state.settings.value.caption);
  return () =>
    authors.value
      ? html`<p class="authors" dir="auto">${authors.value}</p>`
      : html`<p>${text.value}</p>${secondLine()}`;
}
