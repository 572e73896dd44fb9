/** The line of settings below a figure. */
import { say } from "../../locales/say.js";
import { layerOf } from "../../model/layers.js";
import { methodsOf } from "../../model/methods.js";
import { comparedName, isStill } from "../../model/settings.js";
import { columnTitle, methodName, settingText } from "../shared/wording.js";

/**
 * @param {import("../../model/recipe.js").Frame} frame
 * @param {string} [gauged] a setting, or the step, that is told elsewhere
 */
export function footing(frame, gauged) {
  const { settings } = frame;
  const compared = comparedName(settings);
  const sliders = methodsOf(settings).flatMap((method) => method.sliders.map(({ name }) => name));
  const layer = ![compared, gauged].includes("layer") && layerOf(frame.data, settings.layer);
  return [
    ...(layer ? [columnTitle(settings, layer.name)] : []),
    ...(compared === "algorithm" ? [] : [methodName(frame)]),
    ...sliders
      .filter((name) => name !== compared && name !== gauged)
      .map((name) => settingText(name, settings[name])),
    ...(settings.supervise ? [settingText("supervise", settings.supervise)] : []),
    ...(gauged === "step" || isStill(settings) ? [] : [say("figure.step", { step: frame.step })]),
  ].join(" · ");
}
