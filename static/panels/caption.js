/** What the map shows, and what not to read into it. */
import { computed } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../locales/say.js";
import { isEdited } from "../model/state/recipe.js";
import { comparedName, parseCompare } from "../model/state/settings.js";
import { settingName } from "../widgets/wording.js";

/** @import { Frame } from "../model/state/recipe.js" */
/** @import { Component } from "../widgets/component.js" */

/** @param {Frame | null} frame @param {boolean} hasButtons whether Run and Reset are there to press */
function whatIsShown(frame, hasButtons) {
  if (!frame) return say("caption.none");
  const { settings, step, origin, data } = frame;
  if (isEdited(frame)) return say("caption.edited");
  if (frame.unrunCode) return say("caption.unrun");
  if (origin) {
    const text = say("caption.history", { cause: say(`origin.${origin}`) });
    return hasButtons ? `${text} ${say("caption.reset")}` : text;
  }
  if (comparedName(settings) === "perplexity") return say("caption.perplexities");
  const subject = say("caption.subject", { points: data.points, dimensions: data.dimensions });
  if (!step) {
    const text =
      settings.init === "random"
        ? say("caption.dropped", { subject })
        : say("caption.start", { subject });
    return hasButtons ? `${text} ${say("caption.press_run")}` : text;
  }
  if (step < settings.exaggeration_steps && settings.exaggeration > 1) return say("caption.early");
  if (settings.dims === 3) return say("caption.solid", { subject });
  return say("caption.descent", { subject });
}

/** What a reader would take the maps for, and they are not. @param {Frame} frame */
function warning({ settings, used }) {
  const compare = parseCompare(settings.compare);
  const left = compare?.values.slice(used.length) ?? [];
  if (left.length) return say("caption.left_out", { value: String(left) });
  const isIdle = {
    tail: settings.kernel === "gaussian",
    seed: settings.init !== "random",
    theta: used[0].method !== "barnes_hut",
    intrinsic_target: !settings.intrinsic,
  };
  if (compare && Reflect.get(isIdle, compare.name))
    return say("caption.idle", { setting: settingName(compare.name) });
  if (settings.kernel === "gaussian" && compare?.name !== "kernel") return say("caption.gaussian");
  return "";
}

/** @type {Component} */
export function caption({ state: { frame, settings } }) {
  const text = computed(() => whatIsShown(frame.value, settings.value.controls.includes("run")));
  const caveat = computed(() => (frame.value ? warning(frame.value) : ""));
  const hasHistory = computed(() => !!frame.value?.origin);
  return () => html`<p class=${hasHistory.value ? "history" : ""}>${text.value}</p>
    <p class=${caveat.value ? "history" : "soft"}>${caveat.value || say("caption.trust")}</p>`;
}
