import { RULES } from "#catalogue";
import { lastStep } from "../../model/settings.js";

/** Whether the run that a visitor sees first has come to its end. @param {import("../../session/lab.js").Lab} lab */
export function isAfterFirstRun(lab) {
  const { state } = lab;
  const frame = state.frame.value;
  if (!frame || !lab.has("nextSteps") || state.settings.value.panel) return false;
  const isDefault = /** @type {const} */ (["algorithm", "data"]).every(
    (name) => frame.settings[name] === RULES[name].default,
  );
  return isDefault && frame.maps.length === 1 && frame.step >= lastStep(frame.settings);
}
