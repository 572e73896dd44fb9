/**
 * Which parts each kind of screen has. A part that a screen lacks is not mounted, computed or
 * downloaded. Features ask with `lab.has`.
 */

/** @import { Settings } from "./settings.js" */
/**
 * @typedef {"title" | "menu" | "tabs" | "data" | "departures" | "nextSteps"} OfTheWorkbench
 *   `data` is the side panel, and taking files. `departures` lists the settings that were changed
 * @typedef {"run" | "perplexity" | "attraction" | "layer" | "sentence"} Control under the map
 * @typedef {"maps" | "truth" | "solid" | "regions" | "shading" | "loss" | "scores" | "pcaScores"} OfTheStage
 *   `truth` is the data, beside its map, and `solid` the same for data in three dimensions only.
 *   `loss` and `scores` go with each of several maps, and `pcaScores` is the scores beside plain PCA only
 * @typedef {"heading" | "caption" | "hint" | "stats" | "recordingNote" | "openLink"} RoundTheMap
 *   `heading` has a title and search. `hint` is the caption's second line
 * @typedef {"finePrint" | "lists"} InAView notes on its method; lists of rows, and ways to other views
 * @typedef {"toolbar" | "subline"} OfASlide
 * @typedef {"engine"} Unseen whether Python can be asked, which it can't about a bare recording
 * @typedef {OfTheWorkbench | Control | OfTheStage | RoundTheMap | InAView | OfASlide | Unseen} Part
 * @typedef {{ has: Part[], mayHave: Part[] }} Screen
 *   It has those of `mayHave` that the `controls` setting brings. A slide has those that the screen
 *   under it had.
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
const TO_READ = ["maps", "regions", "loss", "hint", "finePrint", "lists", "engine"];
/** @type {Part[]} */
const IN_THE_LESSON = ["truth", "hint", "finePrint", "recordingNote", "openLink", "engine"];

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
  figure: { has: [...IN_THE_LESSON, "maps", "pcaScores"], mayHave: [...CONTROLS, "loss"] },
  "data-figure": { has: IN_THE_LESSON, mayHave: CONTROLS },
  // Regions would answer "how many clusters?", and on noise wrongly.
  exercise: { has: ["maps", "engine"], mayHave: ["run", "perplexity"] },
  slide: {
    has: ["solid", "toolbar", "subline", "engine"],
    mayHave: [...CONTROLS, "maps", "truth", "regions", "shading", "recordingNote"],
  },
};

/** @type {Part[]} */
const OF_THE_ENGINE = ["engine", "layer", "sentence", "scores", "openLink"];

/**
 * @param {string} mode the element's attribute
 * @param {string} look
 * @returns {Screen}
 */
function screenFor(mode, look) {
  if (mode === "figure" || mode === "data-figure" || mode === "exercise") return SCREENS[mode];
  if (mode === "page") return look === "map" ? SCREENS["page-map"] : SCREENS.page;
  return look === "map" ? SCREENS.map : SCREENS.demo;
}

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
 * @param {Pick<Settings, "look" | "controls">} settings
 * @param {{ isPresented: boolean, hasEngine: boolean }} now
 * @returns {Part[]}
 */
export function partsOnScreen(mode, { look, controls }, { isPresented, hasEngine }) {
  const asked = controls.flatMap((name) => BROUGHT_BY[name]);
  const own = partsOf(screenFor(mode, look), asked);
  const parts = isPresented ? partsOf(SCREENS.slide, own) : own;
  return parts.filter((part) => hasEngine || !OF_THE_ENGINE.includes(part));
}
