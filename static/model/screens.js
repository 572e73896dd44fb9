/**
 * Which parts each kind of screen has. A part that a screen lacks is not mounted, computed or
 * downloaded. Features ask with `lab.has`.
 */

import { changedNames, hasKnownShape, isStill, MAX_MAPS, mapPlans, OWN_DATA } from "./settings.js";

/** @import { Data } from "./recipe.js" */
/** @import { Settings } from "./settings.js" */
/**
 * @typedef {"title" | "menu" | "tabs" | "data" | "departures" | "nextSteps"} OfTheWorkbench
 *   `data` is the side panel, and taking files. `departures` lists the settings that were changed
 * @typedef {"run" | "perplexity" | "attraction" | "layer" | "sentence"} Control under the map
 * @typedef {"maps" | "truth" | "regions" | "shading" | "loss" | "scores" | "pcaScores"} OfTheStage
 *   `truth` is the data, beside its map. The `beside` setting brings it.
 *   `loss` and `scores` go with each of several maps, and `pcaScores` is the scores beside plain PCA only
 * @typedef {"heading" | "premise" | "caption" | "hint" | "stats" | "recordingNote" | "openLink"} RoundTheMap
 *   `heading` has a title and search. `premise` is a gallery set's own sentence, over the truth and
 *   its map. `hint` is the caption's second line
 * @typedef {"finePrint" | "lists" | "extras"} InAView
 *   notes on its method; lists of rows, and ways to other views; all but its main picture and numbers
 * @typedef {"toolbar" | "subline"} OfASlide
 * @typedef {"engine"} Unseen whether Python can be asked, which it can't about a bare recording
 * @typedef {OfTheWorkbench | Control | OfTheStage | RoundTheMap | InAView | OfASlide | Unseen} Part
 * @typedef {{ has: Part[], mayHave: Part[] }} Screen
 *   It has those of `mayHave` that the `controls` setting brings. A slide has those that the screen
 *   under it had.
 * @typedef {{ isPresented: boolean, hasEngine: boolean, hasPython?: boolean, data?: Data | null }} Now
 *   `hasPython` is whether it has been started, and so can make a picture that a scene lacks
 */

/** What each value of the `controls` setting brings. @type {Record<string, Part[]>} */
const BROUGHT_BY = {
  run: ["run", "layer", "sentence"],
  perplexity: ["perplexity", "layer", "sentence"],
  attraction: ["attraction", "layer", "sentence"],
  stats: ["stats", "loss"],
  caption: ["caption"],
  data: ["data", "departures", "nextSteps"],
  tools: ["menu", "tabs", "departures", "scores"],
};

/** @type {Part[]} */
const CONTROLS = ["run", "perplexity", "attraction", "layer", "sentence", "stats", "caption"];
/** @type {Part[]} */
const WORKBENCH = [...CONTROLS, "menu", "tabs", "data", "departures", "scores"];
/** @type {Part[]} */
const TO_READ = ["maps", "regions", "loss", "hint", "finePrint", "lists", "extras", "engine"];
/** @type {Part[]} */
const IN_A_FIGURE = ["hint", "finePrint", "extras", "recordingNote", "openLink", "engine"];

/** @satisfies {Record<string, Screen>} */
const SCREENS = {
  page: {
    has: [...TO_READ, "title", "menu", "recordingNote"],
    mayHave: [...WORKBENCH, "nextSteps"],
  },
  "page-map": {
    has: [...TO_READ, "title", "menu", "heading", "shading"],
    mayHave: WORKBENCH,
  },
  demo: { has: [...TO_READ, "recordingNote", "openLink"], mayHave: WORKBENCH },
  map: { has: [...TO_READ, "heading", "shading", "openLink"], mayHave: WORKBENCH },
  // The lesson shows KL only once it has taught it.
  figure: { has: [...IN_A_FIGURE, "maps", "pcaScores"], mayHave: [...CONTROLS, "loss"] },
  // Neighbours is about the data, before there is any map.
  "data-figure": { has: IN_A_FIGURE, mayHave: CONTROLS },
  // Regions would answer "how many clusters?", and on noise wrongly.
  exercise: { has: ["maps", "engine"], mayHave: ["run", "perplexity"] },
  slide: {
    has: ["toolbar", "subline", "engine"],
    mayHave: [...CONTROLS, "maps", "regions", "shading", "recordingNote", "extras"],
  },
};

/** @type {Part[]} */
const OF_THE_ENGINE = ["engine", "layer", "sentence", "scores", "openLink"];
/** A map made elsewhere has no use for these. @type {Part[]} */
const OF_A_RUN = ["run", "perplexity", "attraction", "stats", "recordingNote"];

/**
 * @param {string} mode the element's attribute
 * @param {Settings} settings
 * @returns {keyof typeof SCREENS}
 */
function screenFor(mode, { look, panel, beside }) {
  if (mode === "exercise") return mode;
  if (mode === "page") return look === "map" ? "page-map" : "page";
  return look === "figure" && panel === "inspect" && beside === "auto" ? "data-figure" : look;
}

/**
 * Whether the data is to stand beside its maps. The whole page has it at the side instead.
 * @param {keyof typeof SCREENS} screen the one under the slide, if it is presented
 * @param {Settings} settings
 * @param {Now} now
 */
function wantsTruth(screen, settings, { isPresented, data }) {
  const { beside, panel, baseline, controls } = settings;
  if (screen === "exercise" || (screen.startsWith("page") && !isPresented)) return false;
  if (beside !== "auto") return beside === "data";
  if (screen.endsWith("figure")) return true;
  if (mapPlans(settings).length + Number(baseline) >= MAX_MAPS) return false;
  const isKnown = hasKnownShape(settings) && !panel;
  if (isPresented) return isKnown || data?.dimensions === 3;
  return isKnown && screen === "demo" && !controls.includes("data");
}

/**
 * Whether a gallery set's sentence holds: it speaks of t-SNE, and of the set as it comes.
 * @param {Settings} settings
 */
const suitsPremise = (settings) =>
  settings.data !== OWN_DATA &&
  !changedNames(settings, ["dimensions", "spread", "shuffle", "algorithm"]).length;

/**
 * @param {Screen} screen
 * @param {Part[]} offered
 */
const partsOf = ({ has, mayHave }, offered) => [
  ...has,
  ...mayHave.filter((part) => offered.includes(part)),
];

/**
 * @param {string} mode
 * @param {Settings} settings those of the map on screen
 * @param {Now} now
 * @returns {Part[]}
 */
export function partsOnScreen(mode, settings, now) {
  const { controls, caption, panel, slide } = settings;
  const { isPresented, hasEngine, hasPython, data } = now;
  const screen = screenFor(mode, settings);
  const asked = controls.flatMap((name) => BROUGHT_BY[name]);
  const own = partsOf(SCREENS[screen], asked);
  // A slide whose author has chosen its control keeps to one idea.
  const forSlide = own.filter((part) => part !== "extras" || slide === "auto");
  const parts = isPresented ? partsOf(SCREENS.slide, forSlide) : own;
  const canPicture = !data || !!data.input || (hasEngine && hasPython);
  if (canPicture && wantsTruth(screen, settings, now)) {
    const hasSide = panel || parts.includes("data") || parts.includes("tabs");
    parts.push("truth");
    if (parts.includes("caption") && !caption && !hasSide && suitsPremise(settings))
      parts.push("premise");
  }
  const lacking = [...(hasEngine ? [] : OF_THE_ENGINE), ...(isStill(settings) ? OF_A_RUN : [])];
  return parts.filter((part) => !lacking.includes(part));
}
