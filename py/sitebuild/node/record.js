/**
 * Usage: record.js OUT FIGURES WHEEL... Runs the engine as the page would, and keeps frames.
 * Several can work on one folder: each job is done by the one that makes its file first.
 */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATA_SETS } from "#catalogue";
import { viewKey } from "../../../static/formats/recording-file.js";
import { writeRecording } from "../../../static/formats/write-recording.js";
import { headOf } from "../../../static/model/history.js";
import { chooseColumn, textsOf, toClasses } from "../../../static/model/labels.js";
import { isScored } from "../../../static/model/methods.js";
import { NO_EDITS } from "../../../static/model/recipe.js";
import {
  applyChanges,
  defaultsFor,
  lastStep,
  runKey,
  standardSettings,
} from "../../../static/model/settings.js";
import { HOME_CAMERA } from "../../../static/plot/camera.js";
import { recordRun, recordSweep } from "../../../static/session/playback/recorder.js";
import { startSession } from "./session.js";

/** @import { Settings } from "../../../static/model/settings.js" */

const [out, figuresFile, ...wheels] = process.argv.slice(2);
const proxy = await startSession(wheels);

/** @param {Record<string, unknown>} changes */
function settingsOf(changes) {
  const { settings, problems } = applyChanges(standardSettings(), changes);
  if (problems.length) throw new Error(problems.join(" "));
  return settings;
}

/** A run, and the scene at its end. @param {Settings} settings */
async function run(settings) {
  const history = await recordRun(
    proxy,
    { settings, own: null, given: null, edits: NO_EDITS },
    lastStep(settings),
    {},
  );
  const { curve, frames } = history;
  const scene = {
    caption: "",
    notes: "",
    frame: headOf(history),
    curve,
    camera: HOME_CAMERA,
    point: -1,
    map: 0,
  };
  return { scene, before: frames.slice(0, -1) };
}

/** Whether its panel asks about its map. @param {Settings} settings */
const hasAnswer = ({ panel }) => !["", "step", "unroll"].includes(panel);

/**
 * Each kind of recording, by its name in the index.
 * @satisfies {Record<string, (settings: Settings) => Promise<Blob>>}
 */
const KINDS = {
  async keys(settings) {
    const { scene, before } = await run(settings);
    const sweep = await recordSweep(proxy, scene.frame, {});
    // The lists count in each embed's download, so only texts, which gain most, have them.
    const hasLists = !!textsOf(scene.frame.data);
    const alike = hasLists ? (await proxy.view(scene.frame, 0, "alike", {}, {})).rows : undefined;
    return writeRecording(scene, { before, sweep, alike });
  },
  /** With what its panel first asks, and the scores of methods that it compares. */
  async result(settings) {
    const { scene } = await run(settings);
    const { panel } = settings;
    /** @type {import("#protocol").Asked<"matrices" | "inspect">} */
    const asked = panel === "matrices" ? {} : { point: 0 };
    /** @type {Record<string, object>} */
    const views = {};
    const name = /** @type {import("#protocol").ViewName} */ (panel);
    if (hasAnswer(settings))
      views[viewKey(name, asked, 0)] = await proxy.view(scene.frame, 0, name, asked, {});
    const classes = toClasses(chooseColumn(scene.frame.data.columns, settings.color));
    for (const map of isScored(settings) || settings.baseline ? scene.frame.maps.keys() : [])
      views[viewKey("scores", {}, map)] = await proxy.view(
        scene.frame,
        map,
        "scores",
        classes ? { classes: classes.of } : {},
        {},
      );
    // The lesson's figures share one copy of a set's pictures.
    const frame = { ...scene.frame, data: { ...scene.frame.data, pictures: undefined } };
    return writeRecording({ ...scene, frame, curve: scene.curve.slice(-1) }, { views });
  },
};

/** @type {Record<string, Record<string, string>>} */
const index = {};
/** What each file holds. @type {Map<string, () => Promise<Blob>>} */
const jobs = new Map();

/**
 * @param {string} name
 * @param {keyof typeof KINDS} kind
 * @param {Settings} settings
 */
function plan(name, kind, settings) {
  const key = runKey(settings);
  const file = `${name}-${kind}.tsne`;
  if (index[key]?.[kind] && hasAnswer(settings))
    throw new Error(`The figure ${name} needs a run of its own.`);
  if (index[key]?.[kind]) return;
  index[key] = { ...index[key], [kind]: file };
  jobs.set(file, () => KINDS[kind](settings));
}

// The largest go first, so that the processes end together.
const sets = Object.keys(DATA_SETS).sort((a, b) => DATA_SETS[b].shape[0] - DATA_SETS[a].shape[0]);
for (const name of sets) plan(name, "keys", defaultsFor(name));
for (const [name, changes] of Object.entries(JSON.parse(readFileSync(figuresFile, "utf8"))))
  plan(name, "result", settingsOf(changes));

writeFileSync(join(out, "index.json"), JSON.stringify(index));
for (const [name, make] of jobs) {
  const file = join(out, name);
  if (existsSync(file)) continue;
  writeFileSync(file, "");
  writeFileSync(file, new Uint8Array(await (await make()).arrayBuffer()));
}
