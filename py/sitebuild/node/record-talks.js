/**
 * Usage: record-talks.js OUT SCENES WHEEL... Does each click of each scene, as an author would.
 * Several can work on one folder: each scene is made by the one that makes its file first.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RULES } from "#catalogue";
import { viewKey } from "../../../static/formats/recording-file.js";
import { wayThrough } from "../../../static/formats/scene-way.js";
import { writeScenes } from "../../../static/formats/talk-file.js";
import { brief } from "../../../static/formats/write-recording.js";
import { appended, branched, headOf } from "../../../static/model/history.js";
import { chooseColumn, toClasses } from "../../../static/model/labels.js";
import { isScored } from "../../../static/model/methods.js";
import { haveSameStart, NO_EDITS } from "../../../static/model/recipe.js";
import {
  applyChanges,
  differ,
  LIVE_NAMES,
  lastStep,
  standardSettings,
} from "../../../static/model/settings.js";
import { HOME_CAMERA } from "../../../static/plot/camera.js";
import { recordRun } from "../../../static/session/playback/recorder.js";
import { startSession } from "./session.js";

/** @import { Scene } from "../../../static/formats/scene-file.js" */
/** @import { History } from "../../../static/model/history.js" */
/** @import { Frame } from "../../../static/model/recipe.js" */
/** @import { Settings } from "../../../static/model/settings.js" */
/**
 * @typedef {object} Slide a scene's first, or what a click does
 * @property {Record<string, unknown>} [settings] that change
 * @property {number} [step] to run to, if not to the end
 * @property {number[]} [drag] moves the first point by these shares of the map's reach
 * @property {Partial<Scene["camera"]>} [camera]
 */

/** A scene's KL curve keeps one step in this many. */
const CURVE_STRIDE = 10;
/** A slider glides through this many values, and the map takes some steps at each. */
const GLIDE = { stops: 12, steps: 20 };
const SETTLE_STEPS = 300;
/** The question that each view asks first. @type {Record<string, import("#protocol").ViewName>} */
const ASKED_BY = { inspect: "inspect", springs: "springs", matrices: "matrices", trust: "quality" };

const [out, scenesFile, ...wheels] = process.argv.slice(2);
const proxy = await startSession(wheels);

/**
 * @param {History} history
 * @param {number} end
 */
async function runTo(history, end) {
  let now = history;
  for (let head = headOf(now); head.step < end; head = headOf(now))
    now = appended(now, await proxy.advance(head, end - head.step, true, {}));
  return now;
}

/**
 * Moves a slider by equal factors, or the layer's at once, and lets the map settle.
 * @param {History} history
 * @param {Settings} settings
 * @param {import("#settings").NumberName} name
 */
async function glide(history, settings, name) {
  const start = headOf(history).settings[name];
  const stops = RULES[name].engine ? GLIDE.stops : 1;
  let now = history;
  for (let stop = 1; stop <= stops; stop++) {
    const exact = start * (settings[name] / start) ** (stop / stops);
    const value = name === "perplexity" ? Math.round(exact) : +exact.toPrecision(2);
    const from = headOf(now);
    const recipe = { ...from, settings: { ...settings, [name]: value } };
    now = branched(now, await proxy.change(from, recipe, {}));
    now = await runTo(now, from.step + GLIDE.steps);
  }
  return runTo(now, headOf(now).step + SETTLE_STEPS);
}

/**
 * @param {History} history
 * @param {number[]} shares
 */
async function drag(history, shares) {
  const from = headOf(history);
  const { positions } = from.maps[0];
  const reach = Math.max(...positions.map(Math.abs));
  const moved = positions.map((value, k) => value + (shares[k] ?? 0) * reach);
  return branched(history, await proxy.place(from, [{ positions: moved, loss: null }], {}));
}

/** What the slide's views ask first, so that it is whole without Python. @param {Frame} frame */
async function answersAbout(frame) {
  const { panel, color } = frame.settings;
  const classes = toClasses(chooseColumn(frame.data.columns, color))?.of;
  /** @type {Record<string, object>} */
  const answers = {};
  /**
   * @param {import("#protocol").ViewName} name
   * @param {number} map
   */
  async function ask(name, map) {
    const isOfClasses = name === "scores" || name === "quality";
    const asked = isOfClasses ? classes && { classes } : name === "matrices" ? {} : { point: 0 };
    answers[viewKey(name, asked ?? {}, map)] = await proxy.view(frame, map, name, asked ?? {}, {});
  }
  if (ASKED_BY[panel]) await ask(ASKED_BY[panel], 0);
  for (const map of isScored(frame.settings) ? frame.maps.keys() : []) await ask("scores", map);
  return Object.keys(answers).length ? brief(answers) : undefined;
}

/**
 * @param {History | null} history
 * @param {Settings} settings
 * @param {Slide} slide
 */
function act(history, settings, slide) {
  const recipe = { settings, own: null, given: null, edits: NO_EDITS };
  if (!history || !haveSameStart(headOf(history), recipe))
    return recordRun(proxy, recipe, slide.step ?? lastStep(settings), {});
  const name = LIVE_NAMES.find((each) => differ(headOf(history).settings, settings, [each]));
  if (name) return glide(history, settings, /** @type {import("#settings").NumberName} */ (name));
  return slide.drag ? drag(history, slide.drag) : runTo(history, slide.step ?? 0);
}

/** @param {Slide[]} slides */
async function record(slides) {
  /** @type {Scene[]} */
  const made = [];
  /** @type {History | null} */
  let history = null;
  for (const slide of slides) {
    const before = made.at(-1);
    const base = before?.frame.settings ?? standardSettings();
    const { settings, problems } = applyChanges(base, slide.settings ?? {});
    if (problems.length) throw new Error(problems.join(" "));
    history = await act(history, settings, slide);
    const frame = { ...headOf(history), settings };
    const from = before && haveSameStart(before.frame, frame) ? before.frame.step : frame.step;
    made.push({
      caption: "",
      notes: "",
      frame: { ...frame, answers: await answersAbout(frame) },
      way: wayThrough(history.frames.filter(({ step }) => step >= from)),
      curve: history.curve.filter(({ step }) => step % CURVE_STRIDE === 0),
      camera: { ...(before?.camera ?? HOME_CAMERA), ...slide.camera },
      point: ["inspect", "springs"].includes(settings.panel) ? 0 : -1,
      map: 0,
    });
  }
  const [scene, ...clicks] = made;
  return writeScenes([clicks.length ? { ...scene, clicks } : scene]);
}

for (const [name, slides] of Object.entries(JSON.parse(readFileSync(scenesFile, "utf8")))) {
  const file = join(out, `${name}.json`);
  if (existsSync(file)) continue;
  writeFileSync(file, "");
  writeFileSync(file, await record(slides));
}
