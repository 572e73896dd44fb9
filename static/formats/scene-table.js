/** The user's own data, as a scene file holds it. */
import * as v from "valibot";
import { pick } from "../model/settings.js";
import { Count, checked, expect, Numbers, NumbersWithGaps, Rows, Texts } from "./schema.js";

/** @import { Column } from "#protocol" */
/** @import { OwnData } from "../model/recipe.js" */

export const Columns = v.array(
  v.object({
    name: v.string(),
    values: v.union([Texts, NumbersWithGaps]),
    levels: v.optional(Texts),
    texts: v.optional(Texts),
  }),
);

const StoredTable = v.object({
  name: v.string(),
  points: v.pipe(Count, v.minValue(1)),
  dimensions: v.optional(Count),
  single: v.optional(v.boolean()),
  features: Numbers,
  featureNames: v.optional(Texts, []),
  columns: Columns,
  units: v.optional(v.object({ means: Numbers, spreads: Numbers })),
  sourceRows: v.optional(Rows),
  distances: v.optional(v.boolean()),
});

const PARTS = {
  name: "damage.names",
  featureNames: "damage.names",
  columns: "damage.labels",
  points: "damage.data",
  features: "damage.data",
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
 * @param {unknown} stored
 * @returns {OwnData}
 */
export function readTable(stored) {
  const { single, features, columns, units, sourceRows, ...table } = checked(
    StoredTable,
    stored,
    PARTS,
  );
  const { points, dimensions } = table;
  const isLeftOut = dimensions !== undefined;
  expect(isLeftOut === !features.length && features.length % points === 0, "damage.data");
  return {
    ...table,
    features: single ? Float32Array.from(features) : Float64Array.from(features),
    columns: readColumns(columns, points),
    ...(units && {
      units: { means: Float64Array.from(units.means), spreads: Float64Array.from(units.spreads) },
    }),
    ...(sourceRows?.length === points && { sourceRows: Int32Array.from(sourceRows) }),
  };
}
