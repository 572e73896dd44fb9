/** What some settings' methods declare. Nothing on the page knows one of them by its name. */
import { METHODS, RULES } from "#catalogue";
import { mapPlans } from "./settings.js";

/** @import { Settings } from "./settings.js" */

/** Those that make the maps. @param {Settings} settings */
export const methodsOf = (settings) =>
  [...new Set(mapPlans(settings).map(({ algorithm }) => algorithm))].map((name) => METHODS[name]);

/**
 * The setting that says how far a method's points look, such as the perplexity.
 * @param {string} algorithm
 */
export const reachName = (algorithm) => METHODS[algorithm].sliders[0].name;

/** That of the first map. @param {Settings} settings */
export const reachOf = (settings) => reachName(mapPlans(settings)[0].algorithm);

/** Whether labels have a hand in the maps. @param {Settings} settings */
export const isSupervised = ({ supervise, supervision }) => !!supervise && supervision > 0;

/**
 * Whether a setting has any bearing on the maps.
 * @param {Settings} settings
 * @param {string} name
 */
export function uses(settings, name) {
  if (name === "supervision") return !!settings.supervise;
  if (name === "align") return !!settings.compare;
  const isOwned = RULES[name].engine || name === "steps";
  return !isOwned || methodsOf(settings).some((method) => method.settings.includes(name));
}
