/** An element's attributes, as settings. */
import { RULES } from "#catalogue";
import { formerDefaults, formerLayout, migrateSettings, RETIRED } from "./migrate-settings.js";

export const ATTRIBUTES = ["v", ...Object.keys(RULES)];

/** These bring their own defaults, which must not undo the attributes that came before them. */
const BRINGS_DEFAULTS = [
  "v",
  "data",
  "src",
  "recording",
  "positions",
  "algorithm",
  "compare",
  "look",
];

/**
 * The attributes that are settings. `mode="figure"` was how a figure was first asked for.
 * @param {Element} element
 * @returns {Record<string, string>}
 */
export function settingsAttributes(element) {
  const given = [...element.attributes].filter(({ name }) =>
    [...ATTRIBUTES, ...RETIRED].includes(name),
  );
  return {
    ...(element.getAttribute("mode")?.endsWith("figure") && { look: "figure" }),
    ...Object.fromEntries(given.map(({ name, value }) => [name, value])),
  };
}

/**
 * The changes of settings that one changed attribute asks for. `null` asks for a default.
 * @param {Record<string, string>} attributes all of them, after the change
 * @param {string} name
 * @param {string | null} oldValue
 * @returns {Record<string, unknown>}
 */
export function changesFromAttribute(attributes, name, oldValue) {
  const settings = { ...formerLayout(attributes), ...migrateSettings(attributes) };
  if (!BRINGS_DEFAULTS.includes(name)) return { [name]: settings[name] ?? null };
  const before = { ...attributes, [name]: oldValue };
  const lapsed = Object.keys({ ...formerDefaults(before), ...formerLayout(before) });
  const cleared = name === "v" ? lapsed : [...lapsed, name];
  return { ...Object.fromEntries(cleared.map((key) => [key, null])), ...settings };
}
