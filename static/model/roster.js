/**
 * A roster lists the rows of a file that any of its tables has had. A row keeps its place in the
 * list for good, so what refers to places outlasts a table that drops the row.
 */

/** @import { OwnData } from "./recipe.js" */
/**
 * @typedef {object} Roster
 * @property {Int32Array} numbers each row's number in the file, from 0, or `UNKNOWN`
 * @property {Float64Array} ids each row's id, or NaN if its table had none
 *
 * @typedef {Pick<OwnData, "points" | "sourceRows" | "rowIds">} Table
 * @typedef {Int32Array} Places for each point of a table, its place in a roster, or `UNKNOWN`
 */

export const UNKNOWN = -1;

/**
 * @param {Table} table
 * @returns {Roster}
 */
export const rosterOf = ({ points, sourceRows, rowIds }) => ({
  numbers: sourceRows ?? new Int32Array(points).map((_, point) => point),
  ids: rowIds ?? new Float64Array(points).fill(Number.NaN),
});

/**
 * Where each of some values is in a list.
 * @param {Int32Array | Float64Array} values
 * @param {Int32Array | Float64Array} list
 */
export function placesIn(values, list) {
  const places = new Map();
  list.forEach((value, place) => {
    if (value >= 0) places.set(value, place);
  });
  return Int32Array.from(values, (value) => places.get(value) ?? UNKNOWN);
}

/**
 * @param {Roster} roster
 * @param {Table} table
 */
export const placesByNumber = (roster, table) => placesIn(rosterOf(table).numbers, roster.numbers);

/**
 * @param {Roster} roster
 * @param {Table} table
 */
export const placesById = (roster, table) => placesIn(rosterOf(table).ids, roster.ids);

/**
 * Of the rows that both have at one number, how many have the same id, and how many another.
 * @param {Roster} roster
 * @param {Table} table
 */
export function compareRows(roster, table) {
  const counts = { same: 0, other: 0 };
  placesByNumber(roster, table).forEach((place, point) => {
    const [known, id] = [roster.ids[place], table.rowIds?.[point] ?? Number.NaN];
    if (known >= 0 && id >= 0) counts[known === id ? "same" : "other"]++;
  });
  return counts;
}

/**
 * How many rows follow the row that they followed before. Two surveys with a few yes/no questions
 * have most of their rows in common by chance, but not in one order.
 * @param {Places} places
 */
export const countInOrder = (places) =>
  places.filter((place, point) => place > 0 && place === places[point - 1] + 1).length;

/**
 * Finds corrected rows too: unknown ones that stand exactly where rows of the roster have gone
 * from, between the same two neighbours.
 * @param {Roster} roster
 * @param {Table} table
 * @param {Places} byId
 */
export function withCorrectedRows(roster, table, byId) {
  const { numbers } = rosterOf(table);
  const taken = new Set(byId);
  const placeOf = new Map(Array.from(roster.numbers, (number, place) => [number, place]));
  const known = [...byId.keys()].filter((point) => roster.numbers[byId[point]] >= 0);
  /** How far a known row has moved. @param {number} point */
  const shiftOf = (point) => numbers[point] - roster.numbers[byId[point]];
  let next = 0;
  return byId.map((place, point) => {
    while (known[next] < point) next++;
    if (place !== UNKNOWN) return place;
    const before = next ? shiftOf(known[next - 1]) : 0;
    const after = next < known.length ? shiftOf(known[next]) : before;
    const former = placeOf.get(numbers[point] - before) ?? UNKNOWN;
    return before === after && !taken.has(former) ? former : UNKNOWN;
  });
}

/**
 * The roster with all of a table's rows, as the table has them, and their places in it.
 * @param {Roster} roster
 * @param {Table} table
 * @param {Places} found
 * @returns {{ roster: Roster, places: Places }}
 */
export function extended(roster, table, found) {
  let size = roster.ids.length;
  const places = found.map((place) => (place === UNKNOWN ? size++ : place));
  const numbers = new Int32Array(size);
  const ids = new Float64Array(size).fill(Number.NaN);
  numbers.set(roster.numbers);
  ids.set(roster.ids);
  const own = rosterOf(table);
  places.forEach((place, point) => {
    numbers[place] = own.numbers[point];
    if (table.rowIds) ids[place] = own.ids[point];
  });
  return { roster: { numbers, ids }, places };
}
