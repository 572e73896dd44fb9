/** What of a map of the user's own table goes into a file that others will get. */
import { DATA_SETS, PUBLIC_STEPS } from "#catalogue";
import { say } from "../../locales/say.js";
import { groupColumn } from "../../model/groups.js";
import { chooseColumn, featureColumns } from "../../model/labels.js";
import { REGION_COLUMN } from "../../model/regions.js";
import {
  DATA_NAMES,
  defaultsFor,
  isStill,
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

/**
 * PCA's start is a sum of the features, so anyone could work a large one out from it, and from the
 * steps that follow. This is the first step that gives no more away than the finished map.
 * @param {Settings} settings
 */
export function firstPublicStep(settings) {
  const starts = mapPlans(settings).map((plan) => plan.settings.init);
  if (DATA_SETS[settings.data] || isStill(settings) || starts.every((init) => init === "random"))
    return 0;
  const last = lastStep(settings);
  const { settling, share, least } = PUBLIC_STEPS;
  return Math.max(least, Math.min(last, Math.max(settling, Math.ceil(share * last))));
}

/**
 * The columns that a file could show: the labels, the groups, and any feature that colours the map
 * or that the map gives away.
 * @param {Frame} frame
 * @param {readonly Group[]} groups
 */
export function columnsOnOffer({ data, settings }, groups) {
  const named = groupColumn(data, groups);
  const features = [settings.color, data.exposed ?? ""].flatMap((name) =>
    featureColumns(data, name),
  );
  const all = [...data.columns, ...(named ? [named] : []), ...features];
  return all.filter(({ name }, k) => all.findIndex((other) => other.name === name) === k);
}

/**
 * Those that start ticked: what the map shows, as far as Python has found it to be public.
 * @param {Column[]} columns
 * @param {Settings} settings
 */
export function shownColumns(columns, { color, labels }) {
  const shown = [chooseColumn(columns, color), columns.find(({ role }) => role === "text")];
  return [...new Set(shown.flatMap((column) => (labels && column?.isPublic ? column.name : [])))];
}

/**
 * Regions are named by the words of the texts, so their names go only with those.
 * @param {Column[]} offered
 * @param {Choices} choices
 */
export function regionsForReaders(offered, { columns, regions }) {
  const isHidden = offered.some(({ role, name }) => role === "text" && !columns.includes(name));
  return regions?.map((level) =>
    isHidden ? { ...level, names: level.names.map(() => "") } : level,
  );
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
  const { features, featureNames, fileValues, sourceRows, layers, model, positions } = frame.own;
  const pictures = hasPictures ? frame.own.pictures : undefined;
  const { supervise, color, init, data } = frame.settings;
  const columns = offered.filter(({ name }) => names.includes(name));
  const hasFeatures = isLive && features.length > 0;
  const { exposed } = frame.own;
  if (exposed && !hasFeatures && !names.includes(exposed))
    throw new Error(say("embed.exposed", { name: exposed }));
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
    ? { features, featureNames, fileValues, sourceRows, layers, model, positions }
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
