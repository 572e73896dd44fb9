/** An element's attributes, as settings. */
import { RULES } from "#catalogue";
import { formerDefaults, migrateSettings } from "./migrate-settings.js";

export const ATTRIBUTES = ["v", ...Object.keys(RULES)];

/** These bring their own defaults, which must not undo the attributes that came before them. */
const BRINGS_DEFAULTS = ["v", "data", "src", "recording", "algorithm", "compare", "look"];

/**
 * The changes of settings that one changed attribute asks for. `null` asks for a default.
 * @param {Record<string, string>} attributes all of them, after the change
 * @param {string} name
 * @param {string | null} oldValue
 * @returns {Record<string, unknown>}
 */
export function changesFromAttribute(attributes, name, oldValue) {
  const settings = migrateSettings(attributes);
  if (!BRINGS_DEFAULTS.includes(name)) return { [name]: settings[name] ?? null };
  const lapsed = Object.keys(formerDefaults({ ...attributes, [name]: oldValue }));
  const cleared = name === "v" ? lapsed : [...lapsed, name];
  return { ...Object.fromEntries(cleared.map((key) => [key, null])), ...settings };
}
