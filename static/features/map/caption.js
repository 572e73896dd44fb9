/** What the map shows, and what not to read into it. */

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { METHODS } from "#catalogue";
import { ofMethod, say } from "../../locales/say.js";
import { holds } from "../../model/conditions.js";
import { separation } from "../../model/labels.js";
import { dimensionsOf } from "../../model/layers.js";
import {
  exaggerationOf,
  hasFixedLength,
  isSupervised,
  reachOf,
  runsEdits,
  uses,
  variantOf,
} from "../../model/methods.js";
import {
  comparedName,
  ELSEWHERE,
  hasImported,
  lastStep,
  parseCompare,
  withValues,
} from "../../model/settings.js";
import { isAfterFirstRun } from "../shared/first-run.js";
import { choiceName, settingName, settingText } from "../shared/wording.js";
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

/** The caption's first line. @param {Lab} lab */
export function whatIsShown(lab) {
  const { state } = lab;
  const frame = state.frame.value;
  const map = state.map.value;
  const classes = state.knownClasses.value;
  const hasButtons = lab.has("run");
  /**
   * @param {string} code
   * @param {Record<string, unknown>} [values]
   */
  const sayOwn = (code, values) => say(ofMethod(code, state.algorithm.value), values);
  if (!frame || !map) return sayOwn("caption.none");
  const { origin, data, edits } = frame;
  const { step, isBaseline, isImported } = map;
  const compared = comparedName(frame.settings);
  const settings = withValues(map.settings, { compare: "" });
  if (!isBaseline && runsEdits({ settings, edits })) return sayOwn("caption.edited");
  if (!isBaseline && !isImported && frame.unrunCode) return sayOwn("caption.unrun");
  const measured = whatTheSliderDid(lab) || whatTheLayerHas(lab);
  if (measured) return measured;
  if (compared === "algorithm")
    return hasImported(frame.settings) ? say("caption.beside_elsewhere") : say("caption.methods");
  if (compared === reachOf(settings)) return sayOwn("caption.perplexities");
  const subject = say("caption.subject", {
    points: data.points,
    dimensions: dimensionsOf(data, settings.layer),
  });
  if (isBaseline) return say("caption.smear", { subject });
  if (isImported) {
    const value = whatWasFound(lab);
    return value
      ? say("value.named", { setting: choiceName(ELSEWHERE), value })
      : say("caption.elsewhere", { points: data.points });
  }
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
  if (step < exaggerationOf(settings).until) return say("caption.early");
  if (settings.dims === 3) return say("caption.solid", { subject });
  const found = whatWasFound(lab);
  if (found) return found;
  const isTold =
    !origin &&
    classes &&
    settings.init === "random" &&
    frame.maps.length === 1 &&
    !isSupervised(settings);
  if (hasFixedLength(settings) && step >= state.stopAt.value)
    return say("caption.cooled", { subject });
  return (
    (isTold && phase(frame, classes, lastStep(state.shown.value))) ||
    sayOwn("caption.descent", { subject })
  );
}

/** What a reader would take the maps for, and they are not. @param {Lab} lab */
function whatToBeware({ state }) {
  const frame = state.frame.value;
  const map = state.map.value;
  if (!frame || !map) return "";
  const { settings, used, isBaseline } = map;
  const compare = parseCompare(frame.settings.compare);
  const left = compare?.values.slice(frame.used.length) ?? [];
  if (left.length) return say("caption.left_out", { value: String(left) });
  if (isBaseline) return "";
  if (isSupervised(settings)) return say("caption.supervised");
  if (compare?.values.includes(ELSEWHERE)) return say("caption.elsewhere_scores");
  if (compare) {
    const idle = METHODS[settings.algorithm].wording.idle[compare.name];
    if (holds(idle, { ...settings, ...used }) || !uses(frame.settings, compare.name))
      return say("caption.idle", { setting: settingName(compare.name) });
  }
  const variant = variantOf(settings);
  return variant ? say(variant.caveat) : "";
}

/** @type {Component} */
export function caption(lab) {
  const { frame, activeMap } = lab.state;
  const text = computed(() => whatIsShown(lab));
  const caveat = computed(() => whatToBeware(lab));
  const hint = computed(() => {
    const now = frame.value;
    const reach = now && reachOf(now.settings);
    const isOfSweep = now?.recorded?.as === "sweep" && !!now.used[activeMap.value];
    if (reach && isOfSweep && reach === reachOf(lab.state.chosen.value))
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
