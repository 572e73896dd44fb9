/** Puts a message in the reader's language. Every sentence on the page comes through here. */
import { computed, signal } from "@preact/signals-core";
import english from "./en.json" with { type: "json" };

/**
 * @typedef {Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>} Catalogue
 *   a template for each code, or one for each plural form of the value `count`
 * @typedef {{ code: string, values?: Record<string, unknown>, text?: string }} Message
 *   the engine's come with their English `text`, which a catalogue may replace
 */

/**
 * @param {string} tag
 * @param {Catalogue} catalogue
 */
const languageOf = (tag, catalogue) => ({
  tag,
  catalogue,
  isRtl: catalogue["language.direction"] === "rtl",
  plurals: new Intl.PluralRules(tag),
  numbers: new Intl.NumberFormat(tag, { maximumFractionDigits: 6, numberingSystem: "latn" }),
  lists: new Intl.ListFormat(tag),
});
const language = signal(languageOf("en", english));
/** The language that the page speaks now. */
export const spoken = computed(() => language.value);

/**
 * Changes the page's language. What the catalogue lacks stays English.
 * @param {string} tag
 * @param {Catalogue} catalogue
 */
export function speak(tag, catalogue) {
  language.value = languageOf(tag, catalogue);
}

/** Without the marks that would turn round whatever text comes after it. @param {string} text */
export const inOwnDirection = (text) => text.replace(/[\u202a-\u202e\u2066\u2067]/g, "");

/**
 * @param {any} value
 * @returns {unknown}
 */
function worded(value) {
  if (typeof value === "number") return language.value.numbers.format(value);
  if (Array.isArray(value)) return value.map(worded).join(" ");
  if (value?.code) return say(value);
  // A name or a formula keeps its own direction, and doesn't disturb the sentence's.
  if (typeof value !== "string") return value;
  return value && language.value.isRtl
    ? `\u2068${inOwnDirection(value)}\u2069`
    : inOwnDirection(value);
}

/**
 * A message in pieces, for values that are markup.
 * @param {string | Message} message
 * @param {Record<string, unknown>} [given]
 */
export function sayWithMarkup(message, given) {
  const {
    code,
    values = given ?? {},
    text = code,
  } = typeof message === "string" ? /** @type {Message} */ ({ code: message }) : message;
  const { catalogue, plurals } = language.value;
  const entry = catalogue[code] ?? /** @type {Catalogue} */ (english)[code];
  if (entry === undefined) return [inOwnDirection(text)];
  const template =
    typeof entry === "string"
      ? entry
      : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return String(template)
    .split(/\{(\w+)\}/)
    .map((piece, i) => (i % 2 ? worded(values[piece]) : piece));
}

/**
 * @param {string | Message} message
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export const say = (message, values) => sayWithMarkup(message, values).join("");

/**
 * The code of a method's own wording of a message, if it has one.
 * @param {string} code
 * @param {string} algorithm
 */
export const ofMethod = (code, algorithm) =>
  `${code}@${algorithm}` in english ? `${code}@${algorithm}` : code;

/** "A, B, and C". @param {string[]} items */
export const listed = (items) => language.value.lists.format(items);
