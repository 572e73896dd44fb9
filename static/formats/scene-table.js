/** The user's own data, as a scene file holds it. */
import { pick } from "../model/settings.js";
import { expect, isList, isText, listOf } from "./checks.js";

/** @import { OwnData } from "../model/recipe.js" */

const SAVED = [
  "name",
  "points",

  "featureNames",
  "columns",
  "units",
  "sourceRows",
  "distances",
];

/** @param {OwnData} own */
export const packTable = (own) => ({
  ...pick(own, SAVED),
  features: own.features,
  dimensions: own.features.length ? undefined : own.dimensions,
  single: own.features instanceof Float32Array,
});

/** @param {any[]} columns @param {number} points */
export const readColumns = (columns, points) =>
  columns.map(({ name, values, levels, texts }) => {
    expect(isText(name) && isList(values) && values.length === points, "damage.labels");
    return {
      name,
      ...(listOf(levels, isText) && { levels }),
      ...(listOf(texts, isText) && { texts }),
      values: values.every(isText) ? values : Float64Array.from(values, (x) => x ?? Number.NaN),
    };
  });

/** @param {any} table @returns {OwnData} */
export function readTable({
  name,
  points,
  dimensions,
  single,
  features,
  featureNames = [],
  columns,
  units,
  sourceRows,
  distances,
}) {
  expect(
    (Number.isInteger(dimensions) ? features.length === 0 : listOf(features, Number.isFinite)) &&
      Number.isInteger(points) &&
      points > 0 &&
      features.length % points === 0,
    "damage.data",
  );
  expect(
    isText(name) &&
      Array.isArray(columns) &&
      Array.isArray(featureNames) &&
      featureNames.every(isText),
    "damage.names",
  );
  return {
    name,
    points,
    dimensions,
    featureNames,
    features: single ? Float32Array.from(features) : Float64Array.from(features),
    columns: readColumns(columns, points),
    ...(typeof distances === "boolean" && { distances }),
    ...(units && {
      units: { means: Float64Array.from(units.means), spreads: Float64Array.from(units.spreads) },
    }),
    ...(sourceRows?.length === points && { sourceRows: Int32Array.from(sourceRows) }),
  };
}
