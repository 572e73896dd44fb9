/** Names for settings, data and maps, in the reader's language. */
import { DATA_SETS, RULES } from "#catalogue";
import { say } from "../locales/say.js";
import { isEdited, mapOf } from "../model/state/recipe.js";
import { comparedName, parseCompare } from "../model/state/settings.js";

/** @import { Frame } from "../model/state/recipe.js" */
/** @import { Settings } from "../model/state/settings.js" */

/** @param {string} name */
export const settingName = (name) => say(`setting.${name}`);

/** @param {string} choice */
export const choiceName = (choice) => say(`choice.${choice}`);

/** Such as "Perplexity 40", or "Kernel: Gaussian". @param {string} name @param {unknown} value */
export function settingText(name, value) {
  const setting = settingName(name);
  if (value === true) return setting;
  if (value === false || String(value) === "") return say("value.off", { setting });
  if (name === "compare")
    return say("value.named", { setting, value: settingName(comparedName({ compare: value })) });
  if (RULES[name].choices) return say("value.named", { setting, value: choiceName(String(value)) });
  return say("value.number", { setting, value: String(value) });
}

/** @param {Settings} settings @param {{ name?: string } | null} [own] */
export const dataTitle = ({ data }, own) =>
  DATA_SETS[data] ? say(`data.${data}.title`) : (own?.name ?? say("own.title"));

/** What made a frame, which is not always t-SNE. @param {Frame} frame */
export function methodName(frame) {
  if (isEdited(frame) || frame.unrunCode) return say("map.edited");
  const isGaussian =
    frame.settings.kernel === "gaussian" && comparedName(frame.settings) !== "kernel";
  return isGaussian ? say("map.sne") : say("map.tsne");
}

/** What sets a map apart from the others. @param {Frame} frame @param {number} index */
export function mapTitle(frame, index) {
  const { isBaseline, settings, step, stop } = mapOf(frame, index);
  const compare = parseCompare(frame.settings.compare);
  if (isBaseline)
    return frame.data.input?.plain && frame.data.dimensions <= settings.dims
      ? say("map.data")
      : say("map.pca");
  if (!compare) return methodName(frame);
  const [{ name }, value] = [compare, compare.values[index]];
  if (name === "shuffle") return value ? say("map.shuffled") : say("map.real");
  if (name === "steps")
    return step === stop ? say("map.stopped", { stop }) : say("map.stopping", { stop });
  if (name === "perplexity" && settings.perplexity < value)
    return say("map.capped", { title: settingText(name, settings.perplexity) });
  if (value === false) return say("map.standard");
  return RULES[name].choices ? choiceName(value) : settingText(name, value);
}
