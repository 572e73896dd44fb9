/** What some settings' methods declare. Nothing on the page knows one of them by its name. */
import { METHODS, RULES } from "#catalogue";
import { holds } from "./conditions.js";
import { comparedName, MAKERS, mapPlans } from "./settings.js";

/** @import { Settings } from "./settings.js" */

/** Those that make the maps. @param {Settings} settings */
export const methodsOf = (settings) =>
  [...new Set(mapPlans(settings).map(({ algorithm }) => algorithm))].map((name) => METHODS[name]);

/**
 * The setting that says how far a method's points look, such as the perplexity. A map made elsewhere
 * has none, and is held against maps by the first method.
 * @param {string} algorithm
 */
export const reachName = (algorithm) =>
  (METHODS[algorithm].sliders[0] ?? METHODS[MAKERS[0]].sliders[0]).name;

/** The first of the maps that is made here, or −1. @param {Settings} settings */
export const firstMade = (settings) =>
  mapPlans(settings).findIndex(({ algorithm }) => METHODS[algorithm].length);

/** That of the first map that is made here. @param {Settings} settings */
export const reachOf = (settings) =>
  reachName(mapPlans(settings)[firstMade(settings)]?.algorithm ?? MAKERS[0]);

/** Whether no map would move after the last step. @param {Settings} settings */
export const hasFixedLength = (settings) =>
  comparedName(settings) === "steps" ||
  methodsOf(settings).every((method) => method.length !== "steps");

/**
 * Whether any of the maps runs edited code. An edit of one method's formula leaves another as it is.
 * @param {{ settings: Settings, edits: Record<string, string> }} recipe
 */
export const runsEdits = ({ settings, edits }) =>
  methodsOf(settings).some(({ formulas }) => formulas.some((name) => name in edits));

/**
 * How one map's attraction is multiplied: by `early` before the step `until`, and by `held` throughout.
 * @param {Settings} settings
 * @returns {{ early: number, until: number, held: number }}
 */
export function exaggerationOf(settings) {
  const names = METHODS[settings.algorithm].wording.attraction;
  if (!names) return { early: 1, until: 0, held: 1 };
  const early = settings[names.early];
  return { early, until: early > 1 ? settings[names.early_steps] : 0, held: settings[names.held] };
}

/** What one map's settings have turned its method into, if anything. @param {Settings} settings */
export function variantOf(settings) {
  const { variant } = METHODS[settings.algorithm].wording;
  return holds(variant?.when, settings) ? variant : undefined;
}

/** Whether labels have a hand in the maps. @param {Settings} settings */
export const isSupervised = ({ supervise, supervision }) => !!supervise && supervision > 0;

/**
 * Whether a setting has any bearing on the maps.
 * @param {Settings} settings
 * @param {import("#settings").SettingName} name
 */
export function uses(settings, name) {
  if (name === "supervision") return !!settings.supervise;
  if (name === "align") return !!settings.compare;
  const isOwned = RULES[name].engine || name === "steps";
  return !isOwned || methodsOf(settings).some((method) => method.settings.includes(name));
}

/** Whether the maps are of rival methods, or with and without a variant: only scores tell which is better. @param {Settings} settings */
export function isScored(settings) {
  const name = comparedName(settings);
  return name === "algorithm" || (!!name && RULES[name].default === false);
}
