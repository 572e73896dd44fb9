/** The run on screen, made ready to be published as a recording. */

import { writeRecording } from "../../formats/recording-file.js";
import { say } from "../../locales/say.js";
import { headOf } from "../../model/history.js";
import { featureColumns } from "../../model/labels.js";
import { isEdited, NO_EDITS } from "../../model/recipe.js";
import { DATA_NAMES, defaultsFor, lastStep, pick } from "../../model/settings.js";
import { recordRun, recordSweep } from "../../session/playback/recorder.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { History } from "../../model/history.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @typedef {Pick<History, "frames" | "curve">} RunSoFar */

/**
 * The run so far. One that has yet to start is taken to its end.
 * @param {Lab} lab
 * @param {Watch} watch
 * @returns {Promise<RunSoFar>}
 */
export async function runOnScreen(lab, watch) {
  const frame = lab.state.frame.peek();
  const history = lab.state.history.peek();
  if (!frame || !history) throw new Error(say("save.no_map"));
  const frames = [...history.frames.filter(({ step }) => step < frame.step), frame];
  const isExact = !frames.some(({ recorded }) => recorded?.as === "key frames");
  const isWhole = frame.step && !frames[0].step && isExact;
  if (isWhole || frame.origin || lab.state.isPlaybackOnly.peek())
    return { frames, curve: history.curve.filter(({ step }) => step <= frame.step) };
  return lab.aside((proxy) =>
    recordRun(proxy, frame, frame.step || lastStep(lab.state.shown.peek()), watch),
  );
}

/**
 * @param {Lab} lab
 * @param {RunSoFar} run
 * @param {Watch} watch
 */
export const sweepOf = (lab, run, watch) =>
  lab.aside((proxy) => recordSweep(proxy, headOf(run), watch));

/**
 * The columns that a recording could show: the labels, and a feature that colours the map.
 * @param {Lab} lab
 */
export function columnsOnOffer({ state }) {
  const data = state.data.peek();
  return [...state.columns.peek(), ...featureColumns(data, state.shown.peek().color)];
}

/**
 * Of the user's own table it holds the named columns, and the features only if it is live. It never holds code, or the file's name.
 * @param {Lab} lab
 * @param {RunSoFar} run
 * @param {{ sweep: Frame[], isLive: boolean, columns: string[] }} choices
 */
export function packResult(lab, run, { sweep, isLive, columns: names }) {
  const last = headOf(run);
  const shown = lab.state.shown.peek();
  const ofTheFile = DATA_NAMES.filter((name) => last.own && name !== "data");
  const settings = {
    ...shown,
    ...pick(defaultsFor(shown.data), [...ofTheFile, "recording", "scenes", "caption"]),
    step: 0,
  };
  const unrunCode = run.frames.some(isEdited) || last.unrunCode ? NO_EDITS : undefined;
  /** @type {Frame} */
  const frame = { ...last, settings, edits: NO_EDITS, unrunCode };
  if (last.own) {
    const { points, dimensions, input } = last.data;
    const { features, featureNames, fileValues, sourceRows } = last.own;
    const columns = columnsOnOffer(lab).filter(({ name }) => names.includes(name));
    const secret =
      isLive && features.length
        ? { features, featureNames, fileValues }
        : { features: new Float32Array(), dimensions };
    frame.own = { name: say("own.title"), points, columns, sourceRows, ...secret };
    frame.data = { points, dimensions, columns, input: isLive ? input : undefined };
    if (!names.includes(lab.state.column.peek()?.name ?? "")) settings.color = "";
  } else {
    const { columns } = last.data;
    const colored = lab.state.column.peek();
    if (colored && !columns.some(({ name }) => name === colored.name))
      frame.data = { ...last.data, columns: [...columns, colored] }; // A group, or a gene.
  }
  const scene = {
    caption: "",
    notes: "",
    frame,
    curve: run.curve,
    camera: lab.view.camera.peek(),
    point: -1,
    map: 0,
  };
  return writeRecording(scene, { before: run.frames.slice(0, -1), sweep });
}
