/** Names for settings, data and maps, in the reader's language. */
import { DATA_SETS, METHODS, RULES } from "#catalogue";
import { inOwnDirection, say, spoken } from "../../locales/say.js";
import { dimensionsOf } from "../../model/layers.js";
import { exaggerationOf, isSupervised, reachName, variantOf } from "../../model/methods.js";
import { mapOf } from "../../model/recipe.js";
import { REGION_COLUMN } from "../../model/regions.js";
import { comparedName, ELSEWHERE, parseCompare } from "../../model/settings.js";

/** @import { Frame } from "../../model/recipe.js" */
/** @import { Settings } from "../../model/settings.js" */

/** @param {string} name */
export const settingName = (name) => say(`setting.${name}`);

/** @param {string} choice */
export const choiceName = (choice) => say(`choice.${choice}`);

/**
 * Such as "Perplexity 40", or "Kernel: Gaussian".
 * @param {import("#settings").SettingName} name
 * @param {unknown} value
 */
export function settingText(name, value) {
  const setting = settingName(name);
  if (value === true) return setting;
  if (value === false || String(value) === "") return say("value.off", { setting });
  if (name === "compare")
    return say("value.named", {
      setting,
      value: settingName(comparedName({ compare: String(value) })),
    });
  if (RULES[name].choices) return say("value.named", { setting, value: choiceName(String(value)) });
  return say("value.number", { setting, value: String(value) });
}

/**
 * @param {Settings} settings
 * @param {{ name?: string } | null} [own]
 */
export const dataTitle = ({ data }, own) =>
  DATA_SETS[data] ? say(`data.${data}.title`) : inOwnDirection(own?.name ?? say("own.title"));

/**
 * A gallery set's columns are in the reader's language. The user's own are as they are.
 * @param {Settings} settings
 * @param {string} name
 */
export function columnTitle({ data }, name) {
  const code = `column.${name.replaceAll(/\W+/g, "_")}`;
  const isOurs = DATA_SETS[data] || name === REGION_COLUMN;
  return isOurs && code in spoken.value.catalogue ? say(code) : name;
}

/** @param {string} algorithm */
export const lossName = (algorithm) => say(`loss.${METHODS[algorithm].loss}`);

/** @param {number | null | undefined} loss */
export const lossText = (loss) => loss?.toFixed(3) ?? "–";

/**
 * The one setting that says most about a run: what it compares, or how far its points look.
 * @param {Settings} settings
 */
export function mainSetting(settings) {
  if (!settings.compare && settings.algorithm === ELSEWHERE) return choiceName(ELSEWHERE);
  const name = settings.compare ? "compare" : reachName(settings.algorithm);
  return settingText(name, settings[name]);
}

/**
 * What made one of a frame's maps, which is not always the method that it set out as.
 * @param {Frame} frame
 */
export function methodName(frame, index = 0) {
  const { settings } = mapOf(frame, index);
  const { formulas } = METHODS[settings.algorithm];
  if (settings.algorithm === ELSEWHERE) {
    const name = frame.own?.positionsName;
    return name ? say("map.elsewhere", { name }) : choiceName(ELSEWHERE);
  }
  if (frame.unrunCode || formulas.some((name) => name in frame.edits)) return say("map.edited");
  const variant = variantOf(settings);
  const name = variant ? say(variant.name) : choiceName(settings.algorithm);
  return isSupervised(settings) ? say("map.supervised", { method: name }) : name;
}

/**
 * What sets a map apart from the others.
 * @param {Frame} frame
 * @param {number} index
 */
export function mapTitle(frame, index) {
  const { isBaseline, settings, step, stop } = mapOf(frame, index);
  const compare = parseCompare(frame.settings.compare);
  if (isBaseline)
    return frame.data.input?.plain && dimensionsOf(frame.data, settings.layer) <= settings.dims
      ? say("map.data")
      : say("map.pca");
  if (!compare) return methodName(frame);
  const { name } = compare;
  const value = compare.values[index];
  if (name === "algorithm") {
    const { held } = exaggerationOf(settings);
    return methodName(frame, index) + (held === 1 ? "" : ` ×${held}`);
  }
  if (name in frame.edits) return say("map.edited");
  if (name === "shuffle") return value ? say("map.shuffled") : say("map.real");
  if (name === "steps")
    return step === stop ? say("map.stopped", { stop }) : say("map.stopping", { stop });
  if (name === reachName(settings.algorithm) && settings[name] < Number(value))
    return say("map.capped", { title: settingText(name, settings[name]) });
  if (value === false) return say("map.standard");
  return RULES[name].choices ? choiceName(String(value)) : settingText(name, value);
}
