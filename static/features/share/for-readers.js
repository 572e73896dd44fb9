/** What of a map of the user's own table goes into a file that others will get. */
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { spreadSample } from "../../math/sample.js";
import { groupColumn } from "../../model/groups.js";
import { chooseColumn, featureColumns, isNumeric, textsOf } from "../../model/labels.js";
import { REGION_COLUMN } from "../../model/regions.js";
import {
  DATA_NAMES,
  defaultsFor,
  lastStep,
  mapPlans,
  pick,
  withValues,
} from "../../model/settings.js";

/** @import { Column } from "#protocol" */
/** @import { Group } from "../../model/groups.js" */
/** @import { Level } from "../../model/regions.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Settings } from "../../model/settings.js" */
/** @typedef {{ columns: string[], isLive: boolean, hasPictures?: boolean, regions?: Level[] }} Choices `isLive` lets the features go too */

/** A map needs this long to lose the shape of its start. */
const SETTLING_STEPS = 300;
const LEAST_SHARE_OF_THE_RUN = 0.4;

/**
 * PCA's start is a sum of the features, so anyone could work a large one out from it, and from the
 * steps that follow. This is the first step that gives no more away than the finished map.
 * @param {Settings} settings
 */
export function firstPublicStep(settings) {
  const starts = mapPlans(settings).map((plan) => plan.settings.init);
  if (DATA_SETS[settings.data] || starts.every((init) => init === "random")) return 0;
  const last = lastStep(settings);
  return Math.min(last, Math.max(SETTLING_STEPS, Math.ceil(LEAST_SHARE_OF_THE_RUN * last)));
}

/**
 * The columns that a file could show: the labels, the groups, and a feature that colours the map.
 * @param {Frame} frame
 * @param {readonly Group[]} groups
 */
export function columnsOnOffer({ data, settings }, groups) {
  const named = groupColumn(data, groups);
  return [...data.columns, ...(named ? [named] : []), ...featureColumns(data, settings.color)];
}

/** Whether it has a value of its own for most rows, as names, ids and addresses do. @param {Column} column */
const identifies = (column) =>
  !isNumeric(column) &&
  new Set(/** @type {string[]} */ (column.values)).size > column.values.length / 2;

/** Sentences and plain words are what a map of texts shows. Names may be people's. @param {string[]} texts */
function arePublic(texts) {
  const sample = spreadSample(texts.length, 200).map((row) => texts[row]);
  const sentences = sample.filter((text) => /(\S+\s+){3}\S|\p{Script=Han}.{5}/u.test(text));
  return (
    sentences.length > sample.length / 2 || sample.every((text) => /^[\p{Ll}'-]+$/u.test(text))
  );
}

/**
 * Those that start ticked: what the map shows, unless that is a feature or tells who a row is.
 * @param {Column[]} columns
 * @param {Settings} settings
 */
export function shownColumns(columns, { color, labels }) {
  const colored = labels ? chooseColumn(columns, color) : null;
  const isPublic = colored && colored.role !== "feature" && !identifies(colored);
  const texts = labels && textsOf({ columns });
  const drawn = texts && arePublic(texts) ? columns.filter(({ values }) => values === texts) : [];
  return [...(isPublic ? [colored] : []), ...drawn].map(({ name }) => name);
}

/**
 * Regions are named by the words of the texts, so their names go only with those.
 * @param {Column[]} offered
 * @param {Choices} choices
 */
export function regionsForReaders(offered, { columns, regions }) {
  const isHidden = offered.some(({ role, name }) => role === "text" && !columns.includes(name));
  return regions?.map(({ names, of }) => ({ of, names: isHidden ? names.map(() => "") : names }));
}

/**
 * Exact weights would give one point's distances away. Readers see only about four widths of line.
 * @param {Frame["used"]} used
 * @returns {Frame["used"]}
 */
export const usedForReaders = (used) =>
  used.map(({ links, ...rest }) => {
    if (!links) return rest;
    const pairs = links.neighbors.map((row, k) => [row, Math.ceil(4 * links.shares[k]) / 4]);
    pairs.sort(([a], [b]) => a - b);
    const [neighbors, shares] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    return { ...rest, links: { ...links, neighbors, shares } };
  });

/**
 * A frame with only the chosen columns, and with no features unless it is live. Plain PCA's map is
 * a sum of the features too, and goes with them.
 * @param {Frame} frame
 * @param {Column[]} offered
 * @param {Choices} choices
 * @returns {Frame}
 */
export function frameForReaders(frame, offered, { columns: names, isLive, hasPictures, regions }) {
  if (!frame.own) return frame;
  const { points, dimensions, input } = frame.data;
  const { features, featureNames, fileValues, sourceRows, layers, model } = frame.own;
  const pictures = hasPictures ? frame.own.pictures : undefined;
  const { supervise, color, init, data } = frame.settings;
  const columns = offered.filter(({ name }) => names.includes(name));
  const hasFeatures = isLive && features.length > 0;
  const colored = chooseColumn(offered, color)?.name ?? "";
  const isSupervisorPublic = !supervise || names.includes(supervise);
  const settings = withValues(frame.settings, {
    ...pick(defaultsFor(data), DATA_NAMES),
    color: regions ? REGION_COLUMN : names.includes(colored) ? color || colored : "none",
    // The map must still say that labels had a hand in it.
    supervise: isSupervisorPublic ? supervise : say("embed.a_label"),
    ...(!hasFeatures && { baseline: false, panel: "", init: init === "given" ? "pca" : init }),
  });
  const table = hasFeatures
    ? { features, featureNames, fileValues, sourceRows, layers, model }
    : { features: new Float32Array(), dimensions };
  return {
    ...frame,
    settings,
    used: hasFeatures ? frame.used : usedForReaders(frame.used),
    given: hasFeatures ? frame.given : null,
    maps: hasFeatures ? frame.maps : frame.maps.slice(0, frame.used.length),
    own: { name: say("own.title"), points, columns, pictures, ...table },
    data: { points, dimensions, columns, pictures, input: hasFeatures ? input : undefined },
  };
}
