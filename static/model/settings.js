/** Reads and compares settings, by the table that the engine exports. */

import { DATA_SETS, METHODS, OWN_PRESETS, RULES } from "#catalogue";
import { say } from "../locales/say.js";

/** @import { Rule } from "#catalogue" */
/** @import { SettingName } from "#settings" */
/** @typedef {import("#settings").Settings} Settings */
/** @typedef {{ [Name in SettingName]?: unknown }} Changes new values, not yet checked. `null` asks for the default */

export const OWN_DATA = "own";
/** The value of `controls`, and of `slide`, that stands for any method's sliders. */
export const SLIDERS = "perplexity";
export const MAX_MAPS = 6;
/** The methods that make maps. */
export const MAKERS = /** @type {Settings["algorithm"][]} */ (
  Object.keys(METHODS).filter((name) => METHODS[name].length)
);
/** The one that doesn't: it shows a map that came with the table. */
export const ELSEWHERE = /** @type {Settings["algorithm"]} */ (
  Object.keys(METHODS).find((name) => !METHODS[name].length)
);
/** Undoes what was tried on the last data, for data that the user has just picked. */
export const FRESH_START = {
  ...Object.fromEntries(MAKERS.map((name) => [METHODS[name].sliders[0].name, null])),
  labels: null,
  beside: null,
};

/**
 * `Object.keys`, for an object that has no more entries than its type says.
 * @template {object} Values
 * @param {Values} values
 */
export const namesIn = (values) => /** @type {(keyof Values)[]} */ (Object.keys(values));

/**
 * `Object.entries`, likewise.
 * @template {object} Values
 * @param {Values} values
 */
export const entriesOf = (values) =>
  /** @type {[keyof Values, NonNullable<Values[keyof Values]>][]} */ (Object.entries(values));

/**
 * @param {string} name
 * @returns {name is SettingName}
 */
const isSetting = (name) => Object.hasOwn(RULES, name);

const NAMES = namesIn(RULES);

/** @param {...Rule["effect"]} effects */
const namesWith = (...effects) => NAMES.filter((name) => effects.includes(RULES[name].effect));
export const DATA_NAMES = namesWith("data");
export const RESTART_NAMES = namesWith("data", "restart");
export const LIVE_NAMES = namesWith("live");
/** All that decides which map is on screen. */
export const RUN_NAMES = [...RESTART_NAMES, ...LIVE_NAMES];
/** These change with the data, though they make no other map. @type {SettingName[]} */
export const BROUGHT_BY_DATA = ["steps", "speed", "color"];
const ENGINE_NAMES = NAMES.filter((name) => RULES[name].engine);
const COMPARABLE = [
  ...ENGINE_NAMES.filter((name) => name !== "dims" && !Array.isArray(RULES[name].default)),
  "steps",
  "algorithm",
];

/**
 * @template Values
 * @param {Values} settings
 * @param {readonly (keyof Values)[]} names
 */
export const pick = (settings, names) =>
  /** @type {Partial<Values>} */ (Object.fromEntries(names.map((name) => [name, settings[name]])));

/**
 * Settings with some values replaced, which the caller knows to be valid.
 * @param {Settings} settings
 * @param {Partial<Settings>} values
 * @returns {Settings}
 */
export const withValues = (settings, values) => ({ ...settings, ...values });

/**
 * @template Values
 * @param {Values} a
 * @param {Values} b
 * @param {readonly (keyof Values)[]} names
 */
export const differ = (a, b, names) =>
  a !== b && names.some((name) => String(a[name]) !== String(b[name]));

/** @param {string | undefined} name */
const isFirstSlider = (name) => MAKERS.some((maker) => METHODS[maker].sliders[0].name === name);

/**
 * @param {string} data
 * @param {Partial<Settings>} [chosen] a method, a comparison, a look and a given map bring defaults too
 * @returns {Settings}
 */
export function defaultsFor(data, chosen = {}) {
  const sliders = Object.entries(DATA_SETS[data]?.sliders ?? {});
  const plain = Object.fromEntries(NAMES.map((name) => [name, RULES[name].default]));
  return withValues(/** @type {Settings} */ (plain), {
    ...Object.fromEntries(sliders.map(([name, slider]) => [name, slider.default])),
    ...(DATA_SETS[data]?.presets ?? OWN_PRESETS),
    ...(chosen.positions && { algorithm: ELSEWHERE }),
    ...(chosen.algorithm && METHODS[chosen.algorithm]?.presets),
    ...(chosen.compare?.startsWith("algorithm:") &&
      !chosen.compare.includes(ELSEWHERE) && { baseline: true }),
    ...(chosen.look === "map" && { controls: [] }),
    ...(chosen.look === "figure" && {
      controls: isFirstSlider(chosen.compare?.split(":")[0]) ? ["caption"] : [SLIDERS, "caption"],
    }),
    data,
  });
}

/** The settings of a page that has been told nothing. */
export const standardSettings = () => defaultsFor(String(RULES.data.default));

/** A value that its setting can't take. The message says what it can. */
class BadValue extends Error {
  /**
   * @param {string} expected
   * @param {string} [item] the faulty part of a list
   */
  constructor(expected, item) {
    super(expected);
    this.item = item;
  }
}

/**
 * @param {Rule} rule
 * @param {string} text
 */
function parseItem(rule, text) {
  if (rule.choices && !rule.choices.includes(text))
    throw new BadValue(
      say("expect.choice", { choices: rule.choices.filter(Boolean).join(", ") }),
      text,
    );
  if (!rule.range || rule.words?.includes(text)) return text;
  const number = text === "" ? Number.NaN : Number(text);
  const [low, high] = rule.range;
  if (number >= low && number <= high && (!rule.whole || Number.isInteger(number))) return number;
  const range = rule.whole
    ? say("expect.whole", { low, high })
    : say("expect.number", { low, high });
  throw new BadValue(
    rule.words ? say("expect.or_word", { range, word: rule.words[0] }) : range,
    text,
  );
}

/**
 * @param {string} text
 * @returns {{ name: SettingName, values: ReturnType<typeof parseValue>[] } | null}
 */
export function parseCompare(text) {
  if (!text) return null;
  const [name, list = ""] = text.split(":");
  const values = list.split(",");
  if (!isSetting(name) || !COMPARABLE.includes(name) || !list || values.length > MAX_MAPS) {
    throw new BadValue(say("expect.comparison", { most: MAX_MAPS }));
  }
  try {
    return { name, values: values.map((value) => parseValue(name, value)) };
  } catch (error) {
    const { message, item } = /** @type {BadValue} */ (error);
    throw new BadValue(say("expect.each", { expected: message }), item);
  }
}

/**
 * The setting that varies between the maps, or "".
 * @param {Pick<Settings, "compare">} settings
 */
export const comparedName = ({ compare }) =>
  /** @type {SettingName | ""} */ (compare.split(":")[0]);

/**
 * Where a run stops. Maps that are compared by their stopping go on to the last.
 * @param {Settings} settings
 * @returns {number}
 */
export const lastStep = (settings) =>
  Math.max(
    ...mapPlans(settings).flatMap(({ algorithm, settings: own, stop = 0 }) => {
      const { length } = METHODS[algorithm];
      return length ? [stop, { ...settings, ...own }[length]] : 0;
    }),
  );

/** Whether there is only a map made elsewhere, and so nothing to run. @param {Settings} settings */
export const isStill = (settings) => !lastStep(settings);

/** Whether one of the maps was made elsewhere. @param {Settings} settings */
export const hasImported = ({ algorithm, compare }) =>
  `${algorithm} ${compare}`.includes(ELSEWHERE);

/**
 * Whether the finished map is what there is to see: in a look that is not about the run, or under a
 * slider with no Run.
 * @param {Settings} settings
 */
export const opensFinished = ({ look, controls, autoplay, step }) =>
  !step &&
  !autoplay &&
  (look !== "demo" ||
    (!controls.includes("run") && (controls.includes(SLIDERS) || controls.includes("attraction"))));

/** Where a run opens. @param {Settings} settings */
export const firstStep = (settings) =>
  opensFinished(settings) ? lastStep(settings) : settings.step;

/**
 * @param {string} text
 * @returns {import("./recipe.js").Reading}
 */
function parseReading(text) {
  const kinds = {
    header: "boolean",
    distances: "boolean",
    transpose: "boolean",
    delimiter: "string",
    decimal: "string",
    encoding: "string",
    sheet: "string",
    lines: "boolean",
    standardize: "boolean",
    roles: "object",
    labels: "object",
    text: "string",
    positions: "string",
  };
  try {
    const reading = JSON.parse(text || "{}");
    const isKnown = Object.entries(reading).every(
      ([key, value]) =>
        (key === "text" && value === false) ||
        (value !== null && typeof value === Reflect.get(kinds, key)),
    );
    if (isKnown && reading.constructor === Object) return reading;
  } catch {} // Answered below.
  throw new BadValue(say("expect.json", { example: '{"header":true,"roles":{"id":"ignored"}}' }));
}

/**
 * How the table at `src` is to be read.
 * @param {Settings} settings
 * @returns {import("./recipe.js").Reading}
 */
export const readingOf = ({ reading, text, positions }) => ({
  ...(positions && { positions }),
  ...(text && { text: text !== "false" && text }),
  ...parseReading(reading),
});

/**
 * One value, from a link, an attribute or a script. Throws what the value should have been.
 * @param {SettingName} name
 * @param {unknown} raw
 */
function parseValue(name, raw) {
  const rule = RULES[name];
  const text = String(raw).trim();
  if (typeof rule.default === "boolean") {
    if (!/^(|true|1|false|0)$/.test(text)) throw new BadValue(say("expect.boolean"));
    return !/^(false|0)$/.test(text);
  }
  if (Array.isArray(rule.default)) {
    const items = text === "none" ? [] : text.split(/[\s,]+/).filter(Boolean);
    return items.map((item) => parseItem(rule, item));
  }
  if (name === "data" && text !== OWN_DATA && !Object.hasOwn(DATA_SETS, text)) {
    throw new BadValue(say("expect.data"));
  }
  if (name === "compare") parseCompare(text);
  if (name === "reading") parseReading(text);
  return parseItem(rule, text);
}

/**
 * Applies the changes that are valid, and describes those that are not. `null` asks for the default.
 * @param {Settings} current
 * @param {Changes} changes
 * @param {(name: SettingName) => string} [nameOf] how the user knows a setting: as they typed it, unless by its label
 * @returns {{ settings: Settings, problems: string[] }}
 */
export function applyChanges(current, changes, nameOf = String) {
  /** @type {Changes} */
  const valid = {};
  const problems = [];
  for (const [name, raw] of Object.entries(changes)) {
    if (!isSetting(name)) problems.push(say("settings.unknown", { name: name.slice(0, 40) }));
    else if (raw !== undefined) {
      try {
        valid[name] = raw === null ? null : parseValue(name, raw);
      } catch (error) {
        const { message: expected, item = String(raw) } = /** @type {BadValue} */ (error);
        problems.push(
          say("settings.bad_value", { name: nameOf(name), expected, got: item.slice(0, 40) }),
        );
      }
    }
  }
  const isDropped = (/** @type {SettingName} */ name) => valid[name] === null && current[name];
  if (valid.data === null || isDropped("src") || isDropped("recording"))
    valid.data = RULES.data.default;
  if (valid.src) valid.data = OWN_DATA;
  else if (valid.src === "" && current.src) valid.data ??= RULES.data.default;

  // Other data brings its own sliders, and its presets for whatever was left at the old ones.
  /**
   * @template {SettingName} Name
   * @param {Name} name
   */
  const next = (name) =>
    /** @type {Settings[Name]} */ (
      valid[name] === null ? RULES[name].default : (valid[name] ?? current[name])
    );
  /** @type {Changes} */
  const settings = { ...current };
  const isOther = /** @type {const} */ (["data", "src", "recording"]).some(
    (name) => (valid[name] ?? current[name]) !== current[name],
  );
  const losesMap = isOther && hasImported(current);
  const before = defaultsFor(current.data, current);
  const after = defaultsFor(next("data"), {
    algorithm: next("algorithm"),
    compare: losesMap && !valid.compare ? "" : next("compare"),
    look: next("look"),
    positions: isOther && !valid.positions ? "" : next("positions"),
  });
  for (const name of NAMES) {
    const boundToData =
      (losesMap && ["algorithm", "compare"].includes(name)) ||
      DATA_NAMES.includes(name) ||
      ["color", "supervise", "layer"].includes(name) ||
      ["given", "precomputed"].some((word) => word === current[name]);
    if ((isOther && boundToData) || !differ(current, before, [name])) settings[name] = after[name];
  }
  for (const name of namesIn(valid)) settings[name] = valid[name] ?? after[name];
  return { settings: /** @type {Settings} */ (settings), problems };
}

/**
 * The names of the settings that aren't at their data's defaults.
 * @param {Settings} settings
 * @param {SettingName[]} [names]
 */
export function changedNames(settings, names = NAMES) {
  const defaults = defaultsFor(settings.data, settings);
  return names.filter((name) => differ(settings, defaults, [name]));
}

/** Equal for settings that give the same run of a gallery set. @param {Settings} settings */
export const runKey = (settings) =>
  [
    settings.data,
    ...changedNames(settings, [...RUN_NAMES, "steps"])
      .filter((name) => name !== "align" || settings.compare)
      .map((name) => `${name}=${settings[name]}`),
  ].join(";");

/**
 * What the engine needs for each map.
 * @param {Settings} settings
 * @returns {import("#protocol").Plan[]}
 */
export function mapPlans(settings) {
  const shared = pick(settings, ENGINE_NAMES);
  const { algorithm } = settings;
  const compare = parseCompare(settings.compare);
  if (!compare) return [{ algorithm, settings: shared }];
  return compare.values.slice(0, MAX_MAPS - Number(settings.baseline)).map((value) => {
    if (compare.name === "steps") return { algorithm, settings: shared, stop: Number(value) };
    if (compare.name === "algorithm") return { algorithm: String(value), settings: shared };
    return { algorithm, settings: { ...shared, [compare.name]: value } };
  });
}

/**
 * The settings of one of the compared maps, with no comparison.
 * @param {Settings} settings
 * @param {number} map
 * @returns {Settings}
 */
export function chosenSettings(settings, map) {
  const compare = parseCompare(settings.compare);
  if (!compare) return settings;
  // Plain PCA comes after the runs, and is of the first one's data.
  const value = compare.values[map < mapPlans(settings).length ? map : 0];
  return withValues(settings, { [compare.name]: value, compare: "" });
}

/** Whether the data is one of the gallery's made-up sets. @param {Settings} settings */
export const isMadeUp = ({ data }) => DATA_SETS[data]?.is_real === false;

/**
 * Whether a picture of the data is the truth that its map is to be judged by. The blobs' would give
 * away the run that everyone sees first.
 * @param {Settings} settings
 */
export const hasKnownShape = (settings) =>
  settings.data !== RULES.data.default &&
  (isMadeUp(settings) || DATA_SETS[settings.data]?.shape[1] === 3);

/** What, besides its name, makes a gallery set. @param {Settings} settings */
export const galleryOptions = (settings) =>
  pick(settings, ["data_seed", ...namesIn(DATA_SETS[settings.data]?.sliders ?? {})]);
