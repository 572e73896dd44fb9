/** What the user adds to some data. It belongs to the file's rows, whatever table is made of them. */
import { areVersions, dataKey } from "./data-keys.js";
import { areEqual } from "./equal.js";
import { unusedName } from "./groups.js";
import { newId } from "./ids.js";
import {
  compareRows,
  countInOrder,
  extended,
  placesById,
  placesByNumber,
  placesIn,
  rosterOf,
  UNKNOWN,
  withCorrectedRows,
} from "./roster.js";

/** @import { Group } from "./groups.js" */
/** @import { OwnData } from "./recipe.js" */
/** @import { Places, Roster } from "./roster.js" */
/** @import { Sentence } from "./sentences.js" */
/**
 * @typedef {object} Additions never altered. Their `rows` are places in the roster, or points if there is none
 * @property {string} id
 * @property {string} name of the data
 * @property {string} dataKey which finds data whose rows have no ids
 * @property {{ bytes: number, stamp: string }} [file]
 * @property {Roster} [roster]
 * @property {Group[]} groups a region that has been renamed is one too
 * @property {Sentence[]} sentences
 * @property {Record<string, unknown>} maps by the id of each table, its finished map as a scene file holds it
 *
 * @typedef {{ additions: Additions, places: Places }} Fitted additions that know every row of a table
 */

/** Another version of a file has at least this share of its rows. */
const LEAST_SHARED = 0.5;

/** Equal stamps mean one file on disk, cut into rows in one way. @param {OwnData} own */
function fileOf({ source }) {
  if (!source) return undefined;
  const { name, size, lastModified } = source.files[0];
  const { header, transpose, sheet, lines } = source.reading ?? {};
  return { bytes: size, stamp: [name, size, lastModified, header, transpose, sheet, lines].join() };
}

/**
 * @param {string} name
 * @param {string} key of a gallery set, or of a table that isn't at hand
 * @returns {Additions}
 */
export const noAdditions = (name, key) => ({
  id: key,
  name,
  dataKey: key,
  groups: [],
  sentences: [],
  maps: {},
});

/**
 * @param {OwnData} own
 * @returns {Additions}
 */
export const noAdditionsTo = (own) => ({
  ...noAdditions(own.name, dataKey({ own })),
  id: newId(),
  file: fileOf(own),
  roster: rosterOf(own),
});

/**
 * @param {Additions} additions
 * @param {OwnData} own
 */
const haveOneStamp = ({ file }, own) => !!file && file.stamp === fileOf(own)?.stamp;

/**
 * Whether a table is made of the very file that some additions belong to.
 * @param {Additions} additions
 * @param {OwnData} own
 */
export function areOf(additions, own) {
  const { roster, file, name } = additions;
  const bytes = fileOf(own)?.bytes;
  const isOtherSize = !!file && bytes !== undefined && bytes !== file.bytes;
  if (isOtherSize) return false;
  const { same = 0, other = 0 } = roster && own.rowIds ? compareRows(roster, own) : {};
  if (other) return false;
  if (same) return bytes === file?.bytes || same === own.points;
  return (
    haveOneStamp(additions, own) || (name === own.name && additions.dataKey === dataKey({ own }))
  );
}

/**
 * @param {Additions} additions that are of the table's file
 * @param {OwnData} own
 * @returns {Fitted}
 */
export function fitted(additions, own) {
  const known = additions.roster ?? rosterOf(own);
  const byId = placesById(known, own);
  const found = placesByNumber(known, own).map((place, point) =>
    place === UNKNOWN ? byId[point] : place,
  );
  const { roster, places } = extended(known, own, found);
  return { additions: { ...additions, roster, file: additions.file ?? fileOf(own) }, places };
}

/** @param {Additions} additions */
export const hasUsersWords = ({ groups, sentences }) => groups.length + sentences.length > 0;

/**
 * The places of a table's rows, if it is another version of the file that some additions belong to.
 * @param {Additions} additions
 * @param {OwnData} own
 */
function placesInVersion(additions, own) {
  const roster = additions.roster ?? rosterOf({ ...own, rowIds: undefined });
  if (haveOneStamp(additions, own)) return placesByNumber(roster, own);
  if (!own.rowIds || !roster.ids.some((id) => id >= 0))
    return areVersions(additions.dataKey, dataKey({ own })) ? placesByNumber(roster, own) : null;
  const byId = placesById(roster, own);
  const shared =
    additions.name === own.name
      ? byId.filter((place) => place !== UNKNOWN).length
      : countInOrder(byId);
  return shared >= LEAST_SHARED * Math.min(own.points, roster.ids.length)
    ? withCorrectedRows(roster, own, byId)
    : null;
}

/**
 * A copy for another version of their file, if the table is one. The earlier file keeps its own.
 * @param {Additions} earlier
 * @param {OwnData} own
 * @returns {{ additions: Additions, absent: number } | null} with the count of named rows that the table lacks
 */
export function carriedTo(earlier, own) {
  const found = placesInVersion(earlier, own);
  if (!found) return null;
  const { ids } = earlier.roster ?? rosterOf(own);
  // Rows that this table lacks may have moved. Another preparation can still find them by id.
  const numbers = new Int32Array(ids.length).fill(UNKNOWN);
  const { roster, places } = extended({ numbers, ids }, own, found);
  const { groups, sentences } = earlier;
  const absent = new Set(groups.flatMap(({ rows }) => [...rows]));
  for (const place of places) absent.delete(place);
  return { additions: { ...noAdditionsTo(own), roster, groups, sentences }, absent: absent.size };
}

/**
 * Groups or sentences as points of a table. Those with no point in it are left out.
 * @template {{ rows: Int32Array }} Item
 * @param {Item[]} items
 * @param {Places} places
 * @returns {(Item & { whole: Item })[]}
 */
export function inSight(items, places) {
  if (!items.length) return [];
  const points = new Map(Array.from(places, (place, point) => [place, point]));
  /** @param {Int32Array} rows */
  const asPoints = (rows) =>
    rows.map((row) => points.get(row) ?? UNKNOWN).filter((point) => point !== UNKNOWN);
  return items
    .map((item) => ({ ...item, rows: asPoints(item.rows), whole: item }))
    .filter(({ rows }) => rows.length);
}

/**
 * Those in sight as a scene holds them, with nothing of the rows that its table lacks.
 * @template {{ whole?: unknown }} Item
 * @param {Item[]} items
 */
export const withoutWhole = (items) => items.map(({ whole, ...item }) => item);

/**
 * All the groups or sentences, after those in sight were changed. Rows out of sight stay.
 * @template {{ rows: Int32Array, whole?: any }} Item
 * @param {Item[]} items
 * @param {Item[]} changed
 * @param {Places} places
 * @returns {Item[]}
 */
export function withChanged(items, changed, places) {
  const seen = new Set(inSight(items, places).map(({ whole }) => whole));
  const own = changed.map(({ whole, ...item }) => ({
    ...item,
    rows: whole?.rows ?? item.rows.map((point) => places[point]),
  }));
  return [...items.filter((item) => !seen.has(item)), .../** @type {Item[]} */ (own)];
}

/** @param {Group[]} groups */
export function withDistinctNames(groups) {
  /** @type {string[]} */
  const names = [];
  for (const { name } of groups) names.push(unusedName(name, names));
  return groups.map((group, k) => ({ ...group, name: names[k] }));
}

/**
 * The places of a part's points.
 * @param {Places} places of the whole's
 * @param {import("./roster.js").Table} whole
 * @param {import("./roster.js").Table} part
 */
export const placesOfPart = (places, whole, part) =>
  placesIn(rosterOf(part).numbers, rosterOf(whole).numbers).map((point) => places[point]);

/**
 * @template Item
 * @param {Item[]} items
 * @param {Item[]} others
 */
const without = (items, others) =>
  items.filter((item) => !others.some((other) => areEqual(item, other)));

/**
 * @template Item
 * @param {Item[]} base
 * @param {Item[]} mine
 * @param {Item[]} theirs
 */
const mergedList = (base, mine, theirs) => [
  ...without(mine, without(base, theirs)),
  ...without(without(theirs, base), mine),
];

/**
 * The changes of two tabs together, unless they contradict each other.
 * @param {Additions} base
 * @param {Additions} mine
 * @param {Additions} theirs
 * @returns {Additions | undefined}
 */
export function merged(base, mine, theirs) {
  const [shorter, longer] = [mine.roster, theirs.roster].sort(
    (a, b) => (a?.ids.length ?? 0) - (b?.ids.length ?? 0),
  );
  if (shorter?.numbers.some((number, place) => number !== longer?.numbers[place])) return undefined;
  const groups = mergedList(base.groups, mine.groups, theirs.groups);
  const named = without(groups, base.groups).map(({ rows }) => String(rows));
  if (new Set(named).size < named.length) return undefined;
  const newMaps = Object.entries(mine.maps).filter(([id, map]) => map !== base.maps[id]);
  return {
    ...mine,
    roster: longer ?? shorter,
    groups: withDistinctNames(groups),
    sentences: mergedList(base.sentences, mine.sentences, theirs.sentences),
    maps: { ...theirs.maps, ...Object.fromEntries(newMaps) },
  };
}
