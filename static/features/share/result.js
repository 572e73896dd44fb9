/** The run on screen, made ready to be published as a recording. */

import { writeRecording } from "../../formats/write-recording.js";
import { say } from "../../locales/say.js";
import { withoutWhole } from "../../model/additions.js";
import { headOf } from "../../model/history.js";
import { isEdited, NO_EDITS } from "../../model/recipe.js";
import { withNames } from "../../model/regions.js";
import { recordSweep } from "../../session/playback/recorder.js";
import { namesQuestion, regionsQuestion, renamed } from "../map/regions.js";
import {
  columnsOnOffer,
  firstPublicStep,
  frameForReaders,
  regionsForReaders,
  usedForReaders,
} from "../shared/for-readers.js";

/** @import { Choices } from "../shared/for-readers.js" */
/** @import { Watch } from "../../engine/client.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Level } from "../../model/regions.js" */
/** @import { RunSoFar } from "../shared/run-on-screen.js" */

/**
 * @param {Lab} lab
 * @param {RunSoFar} run
 * @param {Watch} watch
 */
export const sweepOf = (lab, run, watch) =>
  lab.aside((proxy) => recordSweep(proxy, headOf(run), watch));

/**
 * The regions on screen, under the names that they have there, or else those of the run's end.
 * @param {Lab} lab
 * @param {RunSoFar} run
 * @param {Watch} watch
 * @returns {Promise<Level[]>}
 */
export async function regionsOf(lab, run, watch) {
  const last = headOf(run);
  const { groups, pictures } = lab.state;
  const shown = lab.state.regions.peek();
  if (shown) return shown;
  const asked = regionsQuestion(last.data);
  const levels = await lab.aside(async (proxy) => {
    const found = await proxy.view(last, 0, "regions", asked, watch);
    const toName = await namesQuestion(lab, last, found);
    if (!toName) return found.levels;
    return renamed(found, (await proxy.view(last, 0, "names", toName, watch)).names);
  });
  return levels.map((/** @type {Level} */ level) =>
    withNames(level, groups.peek(), !!pictures.peek()),
  );
}

/** Each tick of the dialog makes the file anew. @type {WeakMap<RunSoFar, Int32Array>} */
const likeItems = new WeakMap();

/**
 * Each point's nearest rows in the data, for its card.
 * @param {Lab} lab
 * @param {RunSoFar} run
 * @param {Watch} watch
 */
export async function likeItemsOf(lab, run, watch) {
  const last = headOf(run);
  const known = last.data.alike ?? likeItems.get(run);
  if (known || !lab.has("engine")) return known;
  const { rows } = await lab.aside((proxy) => proxy.view(last, 0, "alike", {}, watch));
  likeItems.set(run, rows);
  return rows;
}

/**
 * The columns that a recording of the map on screen could show.
 * @param {Lab} lab
 */
export function columnsOnScreen({ state }) {
  const frame = /** @type {Frame} */ (state.frame.peek());
  return columnsOnOffer({ ...frame, settings: state.shown.peek() }, state.groups.peek());
}

/**
 * It never holds code, or the file's name. `for-readers.js` says what it holds of the user's table.
 * @param {Lab} lab
 * @param {RunSoFar} run
 * @param {Choices & { sweep: Frame[], hasSentences?: boolean, alike?: Int32Array, look?: Partial<Frame["settings"]> }} choices
 *   `look` has the settings of how it is to open
 */
export function packResult(lab, run, { sweep, hasSentences, alike, look, ...choices }) {
  const last = headOf(run);
  const shown = lab.state.shown.peek();
  const settings = { ...shown, ...look, recording: "", scenes: "", scene: 0, caption: "", step: 0 };
  const unrunCode = run.frames.some(isEdited) || last.unrunCode ? NO_EDITS : undefined;
  const offered = columnsOnScreen(lab);
  const frame = frameForReaders(
    { ...last, settings, edits: NO_EDITS, unrunCode },
    offered,
    choices,
  );
  const colored = lab.state.column.peek();
  if (!last.own) {
    const isKnown = choices.regions || last.data.columns.some(({ name }) => name === colored?.name);
    const more = colored && !isKnown ? [colored] : []; // A group, or a gene.
    const pictures = lab.state.pictures.peek();
    frame.data = { ...last.data, columns: [...last.data.columns, ...more], pictures };
  }

  const first = choices.isLive || !last.own?.features.length ? 0 : firstPublicStep(shown);
  if (last.step < first) throw new Error(say("embed.too_early", { step: first }));
  /** @param {Frame} other */
  const likewise = (other) => ({
    ...other,
    settings: {
      ...other.settings,
      supervise: other.settings.supervise && frame.settings.supervise,
    },
    used: frame.own?.features.length === 0 ? usedForReaders(other.used) : other.used,
    maps: other.maps.slice(0, frame.maps.length),
  });
  const scene = {
    caption: "",
    notes: "",
    frame,
    curve: run.curve
      .filter(({ step }) => step >= first)
      .map(({ step, losses }) => ({ step, losses: losses.slice(0, frame.maps.length) })),
    camera: lab.view.camera.peek(),
    point: -1,
    map: 0,
    regions: regionsForReaders(last.own ? offered : [], choices),
    sentences: hasSentences ? withoutWhole(lab.state.sentences.peek()) : undefined,
  };
  const before = run.frames.slice(0, -1).filter(({ step }) => step >= first);
  return writeRecording(scene, { before: before.map(likewise), sweep: sweep.map(likewise), alike });
}
