import { signal } from "@preact/signals-core";
import { RULES } from "#catalogue";
import { lastStep } from "../../model/settings.js";
import { perLab } from "./per-lab.js";

/** @import { Lab } from "../../session/lab.js" */

/** The gallery sets that the next steps lead to. */
export const NEXT_SETS = ["clothes", "subgroups"];
export const hasTakenStep = perLab(() => signal(false));

/** Whether the run that a visitor sees first has come to its end. @param {Lab} lab */
export function isAfterFirstRun(lab) {
  const { state } = lab;
  const frame = state.frame.value;
  if (!frame || !lab.has("nextSteps") || state.settings.value.panel) return false;
  const isDefault = /** @type {const} */ (["algorithm", "data"]).every(
    (name) => frame.settings[name] === RULES[name].default,
  );
  return isDefault && frame.maps.length === 1 && frame.step >= lastStep(frame.settings);
}

/** Once one has been taken, they stay for as long as the visitor keeps to them. @param {Lab} lab */
export function offersNextSteps(lab) {
  const { data, panel } = lab.state.settings.value;
  const isOnTheWay = hasTakenStep(lab).value && [RULES.data.default, ...NEXT_SETS].includes(data);
  return isAfterFirstRun(lab) || (isOnTheWay && lab.has("nextSteps") && !panel);
}
