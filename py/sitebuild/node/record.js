/** Usage: record.js OUT FIGURES DECKS WHEEL... Runs the engine as the page would, and keeps frames. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATA_SETS } from "#catalogue";
import { Engine } from "../../../static/engine/client.js";
import { Mirror } from "../../../static/model/run/mirror.js";
import { encodeRecording, viewKey } from "../../../static/model/run/recording-format.js";
import { writeScenes } from "../../../static/model/sharing/scene-file.js";
import { historyOf } from "../../../static/model/state/history.js";
import { NO_EDITS } from "../../../static/model/state/recipe.js";
import {
  applyChanges,
  lastStep,
  NEWEST_VERSION,
  runKey,
  standardSettings,
} from "../../../static/model/state/settings.js";
import { HOME_CAMERA } from "../../../static/model/state/store.js";
import { inProcess, ROOT, startPython } from "./python.js";

/** A scene's KL curve keeps one step in this many. */
const CURVE_STRIDE = 10;

const [out, figuresFile, decksFile, ...wheels] = process.argv.slice(2);
const engine = new Engine(inProcess(await startPython(wheels)));
await engine.whenLive();
const mirror = new Mirror(engine, async (name) => {
  const file = join(ROOT, "py/tsnelab/datasets/files", `${name}.npz`);
  return DATA_SETS[name].credit ? new Uint8Array(readFileSync(file)) : undefined;
});
/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** @param {Record<string, unknown>} changes @param {number} v the version of links, unless they name one */
function settingsOf(changes, v) {
  const { settings, problems } = applyChanges(standardSettings(v), changes);
  if (problems.length) throw new Error(problems.join(" "));
  return settings;
}

/** Every frame of a run, up to a step or else to its end. @param {ReturnType<typeof settingsOf>} settings */
async function run(settings, end = lastStep(settings)) {
  const frames = [await mirror.open({ settings, own: null, given: null, edits: NO_EDITS }, {})];
  while (frames.length <= end)
    frames.push(
      ...(await mirror.advance(frames[frames.length - 1], end + 1 - frames.length, true, {})),
    );
  return { frames, last: frames[end] };
}

/** @type {Record<string, { path: string, fromStart: boolean }>} */
const index = {};

/** Keeps a run whole, or else its result, with what its panel first asks. @param {string} name @param {ReturnType<typeof settingsOf>} settings @param {boolean} fromStart */
async function record(name, settings, fromStart) {
  const [key, { panel }] = [runKey(settings), settings];
  if (index[key] && panel && panel !== "step")
    throw new Error(`The figure ${name} needs a run of its own.`);
  if (index[key]) return;
  const { frames, last } = await run(settings);
  const asked = panel === "matrices" ? {} : { point: 0 };
  const views =
    panel && panel !== "step"
      ? { [viewKey(panel, asked)]: await mirror.view(last, 0, panel, asked, {}) }
      : undefined;
  writeFileSync(
    join(out, `${name}.bin`),
    new Uint8Array(await encodeRecording(fromStart ? frames : [last], views)),
  );
  index[key] = { path: `${name}.bin`, fromStart };
}

for (let v = 1; v <= NEWEST_VERSION; v++) await record(`default-${v}`, standardSettings(v), true);
for (const [name, changes] of Object.entries(readJson(figuresFile)))
  await record(name, settingsOf(changes, 1), false);
writeFileSync(join(out, "index.json"), JSON.stringify(index));

for (const [deck, plan] of Object.entries(readJson(decksFile))) {
  const scenes = [];
  for (const { minute, caption, action, notes: more = "", settings, step } of plan) {
    const { frames, last } = await run(settingsOf(settings, NEWEST_VERSION), step);
    const { curve } = historyOf(frames.filter((frame) => frame.step % CURVE_STRIDE === 0));
    const notes = `Minute ${minute}. ${action}\n\n${more}`.trim();
    scenes.push({ caption, notes, frame: last, curve, camera: HOME_CAMERA, point: -1, map: 0 });
  }
  writeFileSync(join(out, `${deck}.json`), writeScenes(scenes));
}
