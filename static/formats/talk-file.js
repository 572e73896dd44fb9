/** Scenes with their clicks, to and from a scene file. docs/formats.md describes it. */
import * as v from "valibot";
import { VERSION } from "#catalogue";
import { say } from "../locales/say.js";
import { areEqual } from "../model/equal.js";
import { packForFile, packScene, packScenes, plain } from "./pack-scenes.js";
import { unpackScene, unpackScenes } from "./scene-file.js";
import { packWay, unpackWay } from "./scene-way.js";
import { checked } from "./schema.js";

/** @import { OwnData } from "../model/recipe.js" */
/** @import { Scene } from "./scene-file.js" */
/** @typedef {Record<string, any>} Stored */

const Anything = v.record(v.string(), v.unknown());
/** What a click doesn't take over from the one before it. */
const Own = v.object({
  caption: v.optional(v.string(), ""),
  notes: v.optional(v.string(), ""),
  translations: v.optional(
    v.record(v.string(), v.object({ caption: v.string(), notes: v.string() })),
  ),
  answers: v.optional(v.record(v.string(), v.record(v.string(), Anything))),
  way: v.optional(v.array(v.unknown()), []),
  clicks: v.optional(v.array(Anything), []),
});
const PARTS = {
  caption: "damage.text",
  notes: "damage.text",
  translations: "damage.text",
  answers: "damage.map",
  way: "damage.map",
};

/**
 * @param {Stored} before
 * @param {Stored} after
 */
const changesOf = (before, after) =>
  Object.fromEntries(Object.entries(after).filter(([key, now]) => !areEqual(before[key], now)));

/**
 * @param {Scene} scene
 * @param {OwnData[]} tables
 */
function packWithClicks(scene, tables) {
  /** @type {Stored} */
  let last = {};
  const [first, ...clicks] = [scene, ...(scene.clicks ?? [])].map((slide) => {
    const { translations, way, clicks: _, ...rest } = slide;
    const { caption, notes, ...whole } = packScene(rest, tables);
    const before = last;
    last = { groups: [], sentences: [], regions: [], input: null, ...whole };
    const { settings, ...changes } = slide === scene ? whole : changesOf(before, last);
    const { answers } = slide.frame;
    return {
      caption,
      notes,
      ...changes,
      settings: slide === scene ? settings : changesOf(before.settings, whole.settings),
      ...(translations && { translations }),
      ...(answers && { answers: { [VERSION]: answers } }),
      ...(way && { way: packWay(way, slide.frame) }),
    };
  });
  return clicks.length ? { ...first, clicks } : first;
}

/**
 * @param {unknown} given
 * @param {OwnData[]} tables
 * @returns {Scene}
 */
function unpackWithClicks(given, tables) {
  /** @type {Stored} */
  let last = {};
  /** @type {Scene[]} */
  const slides = [];
  for (const stored of /** @type {Stored[]} */ ([given, ...checked(Own, given, PARTS).clicks])) {
    const { caption, notes, translations, answers, way } = checked(Own, stored, PARTS);
    const before = slides.at(-1)?.frame;
    const settings = before ? { ...last.settings, ...stored.settings } : stored.settings;
    last = { ...last, ...stored, settings, caption, notes };
    const slide = unpackScene({ ...last, input: last.input ?? undefined }, tables);
    // What a click leaves alone stays the same object, so that nothing is drawn or asked anew.
    if (before && !("maps" in stored)) slide.frame.maps = before.maps;
    if (before?.given && slide.frame.given && !("start" in stored))
      slide.frame.given = before.given;
    if (way.length) slide.way = unpackWay(way, slide.frame);
    // Another release's views may expect other answers.
    if (answers?.[VERSION]) slide.frame.answers = answers[VERSION];
    slides.push(translations ? { ...slide, translations } : slide);
  }
  const [scene, ...clicks] = slides;
  return clicks.length ? { ...scene, clicks } : scene;
}

/** The file's content, before it is made text. @param {Scene[]} scenes */
export const packTalk = (scenes) => packScenes(scenes, packWithClicks);

/**
 * @param {unknown} file its content
 * @param {string} name
 */
export const unpackTalk = (file, name) => unpackScenes(file, name, unpackWithClicks);

/** @param {Scene[]} scenes */
export const writeScenes = (scenes) => JSON.stringify(packForFile(scenes, packWithClicks), plain);

/**
 * @param {string} text
 * @param {string} name
 */
export function parseScenes(text, name) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw new Error(say("scenes.not_json", { name }));
  }
  return unpackTalk(file, name);
}
