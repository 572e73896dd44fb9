/**
 * Brings stored settings up to date. Links, attributes and scene files all pass through here, and
 * no code past this point knows a version.
 */
import { LINK_VERSION, RULES } from "#catalogue";

/** @typedef {Record<string, unknown>} Stored settings as they were written, before any check */

/** Settings that no longer exist. Stored work that names them opens without them. */
export const RETIRED = ["tree", "pca_solver", "standardize"];

/**
 * Links leave out whatever is at its default. So when a default changes, the old one goes here,
 * under the last version that had it.
 * @type {Record<number, (data: unknown, src: unknown) => Stored>}
 */
const FORMER_DEFAULTS = {
  1: (data) => ({
    align: false,
    ...(data === "blobs" && { exaggeration: 4, start_spread: 1e-4, warm_up: 0 }),
  }),
  2: (_data, src) => (src ? { prepare: "none", missing: "keep" } : {}),
  3: () => ({}),
};

/** @param {unknown} version */
export const isKnownVersion = (version) =>
  /^[1-9]\d*$/.test(String(version)) && Number(version) <= LINK_VERSION;

/**
 * The defaults that some stored settings relied on, where they are not today's.
 * @param {Stored} stored with no `v`, or an unknown one, it is of the newest version
 * @returns {Stored}
 */
export function formerDefaults({ v, data, src }) {
  const oldest = isKnownVersion(v) ? Number(v) : LINK_VERSION;
  const dataName = src ? "own" : (data ?? RULES.data.default);
  const defaults = {};
  for (let version = LINK_VERSION - 1; version >= oldest; version--)
    Object.assign(defaults, FORMER_DEFAULTS[version](dataName, src));
  return defaults;
}

/**
 * Before version 4 only a figure had the data beside its map. What was laid out then stays as it was.
 * A link to the whole page lays nothing out, so it doesn't get this.
 * @param {Stored} stored
 * @returns {Stored}
 */
export const formerLayout = ({ v, look }) =>
  isKnownVersion(v) && Number(v) < 4 && look !== "figure" ? { beside: "none" } : {};

/**
 * Today's settings for what was stored under the version in its `v`.
 * @param {Stored} stored
 * @returns {Stored}
 */
export function migrateSettings(stored) {
  // Scenes wrote out every setting, even those that only an address of a table has a use for.
  const isIdle = Number(stored.v) < 3 && !stored.src;
  const dropped = ["v", ...RETIRED, ...(isIdle ? ["missing"] : [])];
  const kept = Object.entries(stored).filter(([name]) => !dropped.includes(name));
  return { ...formerDefaults(stored), ...Object.fromEntries(kept), ...formerStandardize(stored) };
}

/**
 * `standardize` was a setting, and is now one of the options in `reading`.
 * @param {Stored} stored
 * @returns {Stored}
 */
function formerStandardize({ src, standardize, reading }) {
  if (!src || !/^(|true|1)$/.test(String(standardize))) return {};
  const others = String(reading || "{}").replace(/^\s*\{\s*/, "");
  return { reading: `{"standardize":true${others.startsWith("}") ? "" : ","}${others}` };
}

/** The id of the one table that version 2 kept, which its addresses had no need to name. */
export const FORMER_TABLE = "former-table";

/** The kept table that an address means if it names none. @param {unknown} version */
export const formerTable = (version) =>
  isKnownVersion(version) && Number(version) < 3 ? FORMER_TABLE : "";
