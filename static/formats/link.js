/** Settings as the fragment of an address. Whatever is at its default is left out. */
import { LINK_VERSION } from "#catalogue";
import { assetUrl } from "../engine/assets.js";
import { say } from "../locales/say.js";
import { applyChanges, changedNames, OWN_DATA, pick, standardSettings } from "../model/settings.js";
import { formerLayout, formerTable, isKnownVersion, migrateSettings } from "./migrate-settings.js";

/** @import { SettingName } from "#settings" */
/** @import { Frame } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */

/** What embed.html shows unless its link says otherwise. @type {Settings["controls"]} */
export const EMBED_CONTROLS = ["run", "perplexity", "stats", "caption"];
/** Undoes what only an embed wants. */
export const WHOLE_PAGE = pick(standardSettings(), [
  "controls",
  "autoplay",
  "loop",
  "bare",
  "look",
  "beside",
  "theme",
]);
const ADDRESSES = /** @type {const} */ (["src", "metadata", "scenes", "recording"]);

/**
 * @param {Settings} settings
 * @param {SettingName[]} [always] names to write even at their defaults
 * @returns {[string, string][]}
 */
export function linkEntries(settings, always = []) {
  /** @type {Set<SettingName>} */
  const names = new Set(["data", ...always, ...changedNames(settings)]);
  return [
    ["v", String(LINK_VERSION)],
    ...[...names].map((name) => /** @type {[string, string]} */ ([name, String(settings[name])])),
  ];
}

/** @param {[string, string][]} entries */
export const toFragment = (entries) =>
  `#${String(new URLSearchParams(entries)).replace(/%2C|%3A|%2F/g, decodeURIComponent)}`;

/** @param {string} address */
function absolute(address) {
  try {
    return new URL(address, document.baseURI).href;
  } catch {
    return address; // Fetching it will say what is wrong.
  }
}

/**
 * The same settings, with addresses that work from any page.
 * @param {Settings} settings
 * @returns {Settings}
 */
export const portable = (settings) => ({
  ...settings,
  ...Object.fromEntries(
    ADDRESSES.map((name) => [name, settings[name] && absolute(settings[name])]),
  ),
});

/**
 * All the settings that a link stands for, the key of its kept table, and what was wrong with it.
 * @param {string} fragment
 * @param {{ controls?: Settings["controls"] }} base given for an embed
 * @param {boolean} hasTable whether the table that it names is at hand
 */
export function fromFragment(fragment, base = {}, hasTable = false) {
  const entries = new URLSearchParams(fragment.replace(/^#/, ""));
  const { table = formerTable(entries.get("v")), ...given } = Object.fromEntries(entries);
  const remarks = [];
  if ("v" in given && !isKnownVersion(given.v))
    remarks.push(say("link.other_version", { v: given.v.slice(0, 10), newest: LINK_VERSION }));
  if (given.data === OWN_DATA && !given.src && !given.recording && !hasTable) {
    remarks.push(say("link.no_table"));
    for (const name of ["data", "metric", "color"]) delete given[name];
  }
  if (given.init === "given" && !given.recording) {
    remarks.push(say("link.no_start"));
    delete given.init;
  }
  if (Number(given.scene) > 0 && !given.scenes) remarks.push(say("link.no_talk"));
  const { settings, problems } = applyChanges(standardSettings(), {
    ...(given.look !== "map" && given.look !== "figure" && base),
    ...(base.controls && formerLayout(given)),
    ...migrateSettings(given),
  });
  if (problems.length) problems.push(say("link.defaults_used"));
  return { settings, table, problems: [...remarks, ...problems] };
}

/** @param {string} page */
export const siteUrl = (page) => assetUrl(`../${page}`);

/**
 * The lesson in a language. Unless it is told, the English one would go by the browser.
 * @param {string} tag
 */
export const lessonPage = (tag) => (tag === "en" ? "learn.html?lang=en" : `learn.${tag}.html`);

/** Why a link would not give a frame. @param {Frame | null} frame */
export function beyondLinks(frame, isDataOnline = false) {
  const isOfSweep = frame?.recorded?.as === "sweep";
  if (!frame || (frame.recorded && frame.settings.recording && !isOfSweep)) return [];
  return [
    frame.origin && !isOfSweep && say(`origin.${frame.origin}`),
    frame.own && !frame.settings.src && !isDataOnline && say("origin.own"),
    frame.settings.init === "given" && say("origin.given"),
  ].flatMap((reason) => reason || []);
}
