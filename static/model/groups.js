/** Groups of points that the user has named. `additions.js` ties them to the rows of their file. */

/** @import { Column } from "#protocol" */
/** @import { Data, OwnData } from "./recipe.js" */
/** @typedef {{ name: string, rows: Int32Array, whole?: Group }} Group seen in a table, it has the `whole` group, with the rows that the table lacks */

export const GROUP_COLUMN = "group";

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
