/** A recipe is all that makes a map. A frame is a recipe, a step, and the maps that came of them. */
import { DATA_SETS } from "#catalogue";
import { reachName } from "./methods.js";
import {
  DATA_NAMES,
  differ,
  ELSEWHERE,
  isStill,
  LIVE_NAMES,
  mapPlans,
  RESTART_NAMES,
  withValues,
} from "./settings.js";

/** @import { Picture, Points, Table, Used } from "#protocol" */
/** @import { Settings } from "./settings.js" */
/**
 * @typedef {Readonly<Record<string, string>>} Edits code, by the name of the formula that it replaces
 * @typedef {{ roles?: Record<string, string>, labels?: string[], text?: string | false, positions?: string }} Choices of columns
 * @typedef {{ header?: boolean, delimiter?: string, decimal?: string, distances?: boolean, transpose?: boolean,
 *   encoding?: string, sheet?: string, lines?: boolean, standardize?: boolean } & Choices} Reading where the user has overruled the table reader
 * @typedef {{ files: File[], reading?: Reading, prepare?: string, missing?: string }} Source
 * @typedef {Table & { source?: Source, whole?: import("../formats/scene-file.js").Scene }} OwnData
 *   one from a recording may have no features, and then says how many there were. A part of other data has the `whole` to go back to.
 *
 * @typedef {object} Recipe
 * @property {Settings} settings
 * @property {OwnData | null} own the rows, unless they are a gallery set's
 * @property {Points | null} given a start
 * @property {Edits} edits
 *
 * @typedef {Partial<Table> & Pick<Table, "points" | "columns"> & { dimensions: number, input?: Picture, isPartial?: boolean, alike?: Int32Array }} Data
 *   what the page knows of the data. A scene's or a recording's is partial until Python has loaded it.
 *   Until then a recording's has `alike`: a few nearest rows for each point, end to end.
 * @typedef {"" | "morph" | "drag" | "edit" | "recording"} Origin why a fresh run would not give a frame
 *
 * @typedef {{ positions: Float32Array, loss: number | null }} MapState no loss is known of plain PCA's map, of one made elsewhere, or of one that was just dragged
 *
 * @typedef {object} Outcome
 * @property {Data} data
 * @property {number} step
 * @property {MapState[]} maps one for each run, and then the baseline
 * @property {Used[]} used
 * @property {Origin} origin
 * @property {Recorded} [recorded] present if it came from a recording
 * @property {Record<string, object>} [answers] those that came with a scene, by `viewKey`
 * @property {Edits} [unrunCode] a saved frame was made by this code, which has not been run here
 * @typedef {Recipe & Outcome} Frame
 *
 * @typedef {object} Recorded
 * @property {"exact" | "key frames" | "sweep"} as how the frame was stored. Only "exact" has the run's own bits
 * @property {Record<string, object>} [views] answers that came with it, by `viewKey`
 *
 * @typedef {object} Recording
 * @property {Frame[]} frames
 * @property {Frame[]} sweep finished runs at other values of the method's first slider
 * @property {import("../plot/camera.js").Camera} [camera] its author's
 * @property {import("./regions.js").Level[]} [regions]
 * @property {import("./sentences.js").Sentence[]} [sentences]
 * @property {boolean} [isBuiltIn] one of the site's own, which only stands in for Python
 */

/** @type {Edits} */
export const NO_EDITS = Object.freeze({});
/** Stands for any recipe that the engine's own code runs. */
export const PLAIN = { edits: NO_EDITS };
/** @type {Origin[]} */
export const ORIGINS = ["", "morph", "drag", "edit", "recording"];

/**
 * @param {Recipe} recipe
 * @returns {Recipe} without whatever else it has
 */
export const recipeOf = ({ settings, own, given, edits }) => ({ settings, own, given, edits });

/**
 * @param {Table} table
 * @returns {Data}
 */
export const dataOf = (table) => ({
  ...table,
  dimensions: table.dimensions ?? table.features.length / table.points,
});

/** The model that made the features, or "". @param {Pick<Recipe, "settings" | "own">} recipe */
export const modelOf = ({ settings, own }) => own?.model ?? DATA_SETS[settings.data]?.model ?? "";

/** Whether there is more to see than a run's start. @param {Frame | null | undefined} frame */
export const hasFormed = (frame) => !!frame && (frame.step > 0 || isStill(frame.settings));

/** @param {{ edits: Edits }} recipe */
export const isEdited = ({ edits }) => Object.keys(edits).length > 0;

/**
 * @param {Edits} a
 * @param {Edits} b
 */
export const areSameEdits = (a, b) => !differ(a, b, Object.keys({ ...a, ...b }));

/**
 * @param {Recipe} a
 * @param {Recipe} b
 */
export const haveSameData = (a, b) =>
  a.own === b.own && !differ(a.settings, b.settings, DATA_NAMES);

/**
 * Whether one can be morphed into the other.
 * @param {Recipe} a
 * @param {Recipe} b
 */
export const haveSameStart = (a, b) =>
  a.own === b.own && a.given === b.given && !differ(a.settings, b.settings, RESTART_NAMES);

/**
 * Whether they differ in what morphs a map.
 * @param {Recipe} a
 * @param {Recipe} b
 */
export const differLive = (a, b) =>
  differ(a.settings, b.settings, LIVE_NAMES) || !areSameEdits(a.edits, b.edits);

/**
 * One of a frame's maps, with the settings and the step that are its own.
 * @param {Frame} frame
 * @param {number} index
 */
export function mapOf(frame, index) {
  const isBaseline = index >= frame.used.length;
  const run = isBaseline ? 0 : index; // PCA is of the first run's data.
  const plan = mapPlans(frame.settings)[run];
  const used = frame.used[run];
  const algorithm = /** @type {Settings["algorithm"]} */ (plan.algorithm);
  const reach = reachName(plan.algorithm);
  const settings = withValues(frame.settings, {
    ...plan.settings,
    algorithm,
    ...(algorithm === ELSEWHERE ? { supervise: "" } : { [reach]: Reflect.get(used, reach) }),
  });
  const isImported = !isBaseline && algorithm === ELSEWHERE;
  const step = isImported ? 0 : Math.min(frame.step, plan.stop ?? frame.step);
  return {
    ...frame.maps[index],
    isBaseline,
    isImported,
    run,
    settings,
    step,
    stop: plan.stop,
    used,
  };
}
