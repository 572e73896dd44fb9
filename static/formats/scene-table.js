/** The user's own data, as a scene file holds it. */
import * as v from "valibot";
import { pictureArea } from "../model/pictures.js";
import { pick } from "../model/settings.js";
import { fromBase64 } from "./base64.js";
import { Count, checked, expect, Numbers, NumbersWithGaps, Rows, Texts } from "./schema.js";

/** @import { Column } from "#protocol" */
/** @import { OwnData } from "../model/recipe.js" */

export const Columns = v.array(
  v.object({
    name: v.string(),
    values: v.union([Texts, NumbersWithGaps]),
    levels: v.optional(Texts),
    texts: v.optional(Texts),
    role: v.optional(v.picklist(["class", "feature", "text"])),
  }),
);

const Note = v.object({
  code: v.string(),
  values: v.optional(v.record(v.string(), v.unknown())),
  text: v.optional(v.string()),
});

const Standardised = v.object({
  features: Numbers,
  units: v.object({ means: Numbers, spreads: Numbers }),
});

export const Layers = v.optional(v.array(v.object({ name: v.string(), width: Count })));

/** A file has base 64, where the browser keeps bytes. */
const StoredPictures = v.object({
  values: v.union([v.instance(Uint8Array), v.pipe(v.string(), v.transform(fromBase64))]),
  side: v.pipe(Count, v.minValue(1), v.maxValue(256)),
  channels: v.picklist([1, 3]),
});

const StoredTable = v.object({
  name: v.string(),
  points: v.pipe(Count, v.minValue(1)),
  dimensions: v.optional(Count),
  single: v.optional(v.boolean()),
  features: Numbers,
  featureNames: v.optional(Texts, []),
  columns: Columns,
  fileValues: v.optional(NumbersWithGaps),
  notes: v.optional(v.array(Note)),
  sourceRows: v.optional(Rows),
  distances: v.optional(v.boolean()),
  pictures: v.optional(StoredPictures),
  layers: Layers,
  model: v.optional(v.string()),
});

const PARTS = {
  name: "damage.names",
  featureNames: "damage.names",
  columns: "damage.labels",
  points: "damage.data",
  features: "damage.data",
  fileValues: "damage.data",
  units: "damage.data",
};

/** @param {OwnData} own */
export const packTable = (own) => ({
  ...pick(own, Object.keys(StoredTable.entries)),
  features: own.features,
  dimensions: own.features.length ? undefined : own.dimensions,
  single: own.features instanceof Float32Array,
});

/**
 * @param {v.InferOutput<typeof Columns>} columns
 * @param {number} points
 * @returns {Column[]}
 */
export const readColumns = (columns, points) =>
  columns.map(({ values, ...column }) => {
    expect(values.length === points, "damage.labels");
    return {
      ...column,
      values: v.is(Texts, values) ? values : Float64Array.from(values, (x) => x ?? Number.NaN),
    };
  });

/**
 * Before version 3, a standardised table had each feature's mean and spread in place of its values.
 * @param {any} stored
 */
function withFileValues(stored) {
  if (!stored?.units) return stored;
  const { features, units } = checked(Standardised, stored, PARTS);
  const { means, spreads } = units;
  const fileValues = Array.from(
    features,
    (value, k) => means[k % means.length] + value * spreads[k % means.length],
  );
  return { notes: [{ code: "methods.standardised" }], ...stored, fileValues };
}

/**
 * @param {unknown} stored
 * @returns {OwnData}
 */
export function readTable(stored) {
  const { single, features, columns, fileValues, sourceRows, ...table } = checked(
    StoredTable,
    withFileValues(stored),
    PARTS,
  );
  const { points, dimensions } = table;
  const isLeftOut = dimensions !== undefined;
  expect(isLeftOut === !features.length && features.length % points === 0, "damage.data");
  expect(!fileValues || fileValues.length === features.length, "damage.data");
  const { pictures } = table;
  expect(!pictures || pictures.values.length === points * pictureArea(pictures), "damage.data");
  const Floats = single ? Float32Array : Float64Array;
  return {
    ...table,
    features: new Floats(features),
    columns: readColumns(columns, points),
    ...(fileValues && {
      fileValues: new Floats(features.length).map((_, k) => fileValues[k] ?? Number.NaN),
    }),
    ...(sourceRows?.length === points && { sourceRows: Int32Array.from(sourceRows) }),
  };
}
