/** Groups of points that the user has named. They belong to the whole table, never to a part. */
import { range } from "d3-array";
import { rowNumber } from "./labels.js";

/** @import { Column } from "#protocol" */
/** @import { Data, OwnData } from "./recipe.js" */
/** @typedef {{ name: string, rows: Int32Array, whole?: Group }} Group seen in a part, it has the `whole` group that it is of */

export const GROUP_COLUMN = "group";

/**
 * What a part of some data shows of the whole's groups.
 * @param {readonly Group[]} groups
 * @param {Data} whole
 * @param {Data} part
 * @returns {Group[]}
 */
export const groupsInPart = (groups, whole, part) =>
  inRowsOf(part, groups, whole)
    .map((group, k) => ({ ...group, whole: groups[k] }))
    .filter(({ rows }) => rows.length);

/**
 * The whole's groups, after those that a part shows were renamed, removed or added to.
 * @param {readonly Group[]} groups
 * @param {readonly Group[]} changed
 * @param {Data} whole
 * @param {Data} part
 * @returns {Group[]}
 */
export function groupsFromPart(groups, changed, whole, part) {
  const inSight = groupsInPart(groups, whole, part).map((group) => group.whole);
  const others = groups.filter((group) => !inSight.includes(group));
  const names = others.map(({ name }) => name);
  const own = inRowsOf(whole, changed, part).map(({ name, rows, whole: group }) => ({
    name: unusedName(name, names),
    rows: group?.rows ?? rows,
  }));
  return [...others, ...own];
}

/**
 * The same groups in another reading of the same rows, which may drop others.
 * @param {readonly Group[]} groups
 * @param {OwnData | null | undefined} from
 * @param {OwnData} to
 */
export function carriedGroups(groups, from, to) {
  /** @param {OwnData} own */
  const rowsOf = ({ source }) => [
    source?.files[0],
    source?.reading?.header,
    source?.reading?.transpose,
    source?.reading?.sheet,
  ];
  if (!groups.length || !from?.source || rowsOf(from).some((part, k) => part !== rowsOf(to)[k]))
    return [];
  return inRowsOf(to, groups, from);
}

/**
 * Groups of one table, as points of another that has rows of the same file.
 * @param {Pick<Data, "points" | "sourceRows">} to
 * @param {readonly Group[]} groups
 * @param {Pick<Data, "sourceRows"> | null} from
 */
export function inRowsOf(to, groups, from) {
  const places = new Map(range(to.points).map((point) => [rowNumber(to, point), point]));
  return groups.map((group) => ({
    ...group,
    rows: group.rows.map((row) => places.get(rowNumber(from, row)) ?? -1).filter((row) => row >= 0),
  }));
}

/**
 * The new ones go last, so that they show where they overlap the old.
 * @param {readonly Group[]} old
 * @param {Group[]} added
 */
export function joined(old, added) {
  const all = [...old];
  for (const { name, rows } of added) {
    const names = all.map((group) => group.name);
    if (!all.some((group) => String(group.rows) === String(rows)))
      all.push({ name: unusedName(name, names), rows });
  }
  return all;
}

/**
 * @param {string} name
 * @param {string[]} taken
 */
export function unusedName(name, taken) {
  let unused = name;
  for (let count = 2; taken.includes(unused); count++) unused = `${name} (${count})`;
  return unused;
}

/**
 * The groups as a label. A point in several has the last one's name.
 * @param {Data | null} data
 * @param {readonly Group[]} groups
 * @returns {Column | null}
 */
export function groupColumn(data, groups) {
  if (!data || !groups.length) return null;
  const values = new Array(data.points).fill("");
  for (const { name, rows } of groups) for (const row of rows) values[row] = name;
  const taken = [...data.columns.map(({ name }) => name), ...(data.featureNames ?? [])];
  return { name: unusedName(GROUP_COLUMN, taken), role: "group", isPublic: true, values };
}

/**
 * Some rows as data of their own, which keep their labels and their row numbers.
 * @param {Data & { distances?: boolean, model?: string }} data
 * @param {Int32Array} rows
 * @param {OwnData["features"]} features of those rows
 * @returns {Omit<OwnData, "name">}
 */
export function partOf(data, rows, features) {
  /**
   * @template Item
   * @param {ArrayLike<Item>} values
   */
  const taken = (values) => Array.from(rows, (row) => values[row]);
  const { pictures, fileValues, distances, sourceRows } = data;
  /**
   * @template {Uint8Array | Float32Array | Float64Array} Values
   * @param {Values} values the rows of all the points, end to end
   */
  function takenRows(values) {
    const width = values.length / data.points;
    const part = /** @type {Values} */ (values.slice(0, rows.length * width));
    rows.forEach((row, place) => {
      part.set(values.subarray(row * width, (row + 1) * width), place * width);
    });
    return part;
  }
  return {
    points: rows.length,
    features,
    distances,
    model: data.model,
    featureNames: distances ? taken(data.featureNames ?? []) : data.featureNames,
    fileValues: fileValues && takenRows(fileValues),
    notes: [
      ...(data.notes ?? []),
      { code: "methods.part", values: { kept: rows.length, all: data.points } },
    ],
    sourceRows: sourceRows ? Int32Array.from(taken(sourceRows)) : rows,
    pictures: pictures && { ...pictures, values: takenRows(pictures.values) },
    layers: data.layers,
    exposed: data.exposed,
    columns: data.columns.map(({ values, texts, ...column }) => ({
      ...column,
      values: Array.isArray(values) ? taken(values) : Float64Array.from(taken(values)),
      texts: texts && taken(texts),
    })),
  };
}
