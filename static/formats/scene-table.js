/** The user's own data, as a scene file holds it. Python's `StoredTable` says what it has. */
import * as v from "valibot";
import { STORED_TABLE } from "#catalogue";
import { pictureArea } from "../model/pictures.js";
import { pick } from "../model/settings.js";
import { fromBase64 } from "./base64.js";
import { withDecidedColumns, withFileValues } from "./migrate-table.js";
import { Count, checked, expect, NumbersWithGaps, Rows, Texts } from "./schema.js";

/** @import { Shape } from "#catalogue" */
/** @import { Table } from "#protocol" */
/** @import { OwnData } from "../model/recipe.js" */

const LARGEST_PICTURE_SIDE = 256;

/**
 * JSON writes NaN as null. Work that the browser keeps has the typed array already.
 * @param {typeof Float32Array | typeof Float64Array} Floats
 */
const floats = (Floats) =>
  v.union([
    v.instance(Floats),
    v.pipe(
      NumbersWithGaps,
      v.transform((list) => new Floats(list.length).map((_, k) => list[k] ?? Number.NaN)),
    ),
  ]);

/**
 * @param {Shape} shape
 * @param {boolean} isSingle whether the features are in single precision
 * @returns {v.GenericSchema<any>}
 */
function schemaOf(shape, isSingle) {
  if (typeof shape === "string") return leaves(isSingle)[shape];
  if (shape.choices) return v.picklist(shape.choices);
  if (shape.items) return v.array(schemaOf(shape.items, isSingle));
  const entries = Object.entries(shape.members ?? {}).map(([name, own]) =>
    name.endsWith("?")
      ? [name.slice(0, -1), v.optional(schemaOf(own, isSingle))]
      : [name, schemaOf(own, isSingle)],
  );
  return v.object(Object.fromEntries(entries));
}

/**
 * By their types' names.
 * @param {boolean} isSingle
 * @returns {Record<string, v.GenericSchema<any>>}
 */
const leaves = (isSingle) => ({
  string: v.string(),
  number: Count,
  boolean: v.boolean(),
  "Record<string, any>": v.record(v.string(), v.unknown()),
  "Array<string>": Texts,
  "Array<string> | Float64Array": v.union([Texts, floats(Float64Array)]),
  "Float32Array | Float64Array": floats(isSingle ? Float32Array : Float64Array),
  Float32Array: floats(Float32Array),
  Float64Array: floats(Float64Array),
  Int32Array: v.pipe(
    Rows,
    v.transform((rows) => Int32Array.from(rows)),
  ),
  Uint8Array: v.union([v.instance(Uint8Array), v.pipe(v.string(), v.transform(fromBase64))]),
});

const { members } = STORED_TABLE;
const NAMES = /** @type {(keyof OwnData)[]} */ (
  Object.keys(members).map((name) => name.replace("?", ""))
);

/**
 * What a scene says of a gallery set, whose features it leaves out.
 * @type {v.GenericSchema<unknown, Pick<Table, "columns" | "layers"> & { dimensions: number }>}
 */
export const About = v.pipe(
  v.unknown(),
  v.transform((about) => withDecidedColumns(about, false)),
  schemaOf({ members: { dimensions: "number", ...pick(members, ["columns", "layers?"]) } }, false),
);

const PARTS = {
  name: "damage.names",
  featureNames: "damage.names",
  columns: "damage.labels",
  points: "damage.data",
  features: "damage.data",
  fileValues: "damage.data",
};

/** @param {OwnData} own */
export const packTable = (own) => ({
  ...pick(own, NAMES),
  features: own.features,
  dimensions: own.features.length ? undefined : own.dimensions,
  single: own.features instanceof Float32Array,
});

/**
 * @param {any} stored
 * @param {boolean} hasRegions whether its map has them, or will get them
 * @returns {OwnData}
 */
export function readTable(stored, hasRegions = true) {
  const current = withDecidedColumns(withFileValues(stored), hasRegions);
  /** @type {Table} */
  const table = checked(schemaOf(STORED_TABLE, !!stored?.single), current, PARTS);
  const { points, dimensions, features, fileValues, pictures, columns } = table;
  const isLeftOut = dimensions !== undefined;
  expect(isLeftOut === !features.length && features.length % points === 0, "damage.data");
  expect(
    features.every((value) => Number.isFinite(value)),
    "damage.data",
  );
  expect(!fileValues || fileValues.length === features.length, "damage.data");
  expect(
    columns.every(({ values }) => values.length === points),
    "damage.labels",
  );
  for (const rows of [table.sourceRows, table.rowIds])
    expect(!rows || rows.length === points, "damage.data");
  const { positions } = table;
  const isMap = positions?.every(Number.isFinite) && [2, 3].includes(positions.length / points);
  expect(!positions || isMap, "damage.map");
  if (pictures) {
    const { side, channels, values } = pictures;
    const isDrawable = side > 0 && side <= LARGEST_PICTURE_SIDE && [1, 3].includes(channels);
    expect(isDrawable && values.length === points * pictureArea(pictures), "damage.data");
  }
  return { featureNames: [], ...table };
}
