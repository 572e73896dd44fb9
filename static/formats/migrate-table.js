/** Brings a table from a scene file before version 4, or from work kept then, up to date. */
import * as v from "valibot";
import { spreadSample } from "../math/sample.js";
import { checked, Numbers } from "./schema.js";

/** @typedef {{ values: ArrayLike<unknown>, role?: string, levels?: unknown }} FormerColumn */

const Standardised = v.object({
  features: Numbers,
  units: v.object({ means: Numbers, spreads: Numbers }),
});

/**
 * Before version 3, a standardised table had each feature's mean and spread in place of its values.
 * @param {any} stored
 */
export function withFileValues(stored) {
  if (!stored?.units) return stored;
  const parts = { features: "damage.data", units: "damage.data" };
  const { features, units } = checked(Standardised, stored, parts);
  const { means, spreads } = units;
  const fileValues = Array.from(
    features,
    (value, k) => means[k % means.length] + value * spreads[k % means.length],
  );
  return { notes: [{ code: "methods.standardised" }], ...stored, fileValues };
}

/** It is 0 for numbers. @param {FormerColumn} column */
const classCount = ({ values }) =>
  typeof values[0] === "string" ? new Set(Array.from(values)).size : 0;

/**
 * The column that coloured the map then.
 * @param {FormerColumn[]} all
 * @param {boolean} hasRegions they came before any numbers that were not marked as the class
 */
function formerColor(all, hasRegions) {
  const columns = [
    ...all.filter(({ role }) => role === "class"),
    ...all.filter(({ role }) => !role),
  ];
  /** @param {number} most */
  const withClasses = (most) =>
    columns.find((column) => {
      const count = classCount(column);
      const limit = Math.min(column.role ? 200 : most, column.values.length / 2);
      return column.levels || (count > 1 && count <= limit);
    });
  const numbers = columns.find((column) => !classCount(column) && (column.role || !hasRegions));
  return withClasses(12) ?? withClasses(200) ?? numbers;
}

/** Whether Embed ticked it then. @param {FormerColumn} column */
function wasPublic(column) {
  const { role, values } = column;
  if (role !== "text") return role !== "feature" && classCount(column) <= values.length / 2;
  const sample = spreadSample(values.length, 200).map((row) => String(values[row]));
  const sentences = sample.filter((text) => /(\S+\s+){3}\S|\p{Script=Han}.{5}/u.test(text));
  return (
    sentences.length > sample.length / 2 || sample.every((text) => /^[\p{Ll}'-]+$/u.test(text))
  );
}

/**
 * Columns did not say which of them colours the map, or which are public. The page worked it out.
 * @param {any} stored anything with `columns`, not yet checked
 * @param {boolean} hasRegions
 */
export function withDecidedColumns(stored, hasRegions) {
  /** @type {FormerColumn[]} */
  const all = stored?.columns;
  const isFormer = Array.isArray(all) && all.every((own) => own?.values && !("isPublic" in own));
  if (!isFormer) return stored;
  const color = formerColor(all, hasRegions);
  const columns = all.map((column) => ({
    ...column,
    role: column === color ? "class" : column.role === "class" ? undefined : column.role,
    isPublic: wasPublic(column),
  }));
  return { ...stored, columns };
}

/**
 * A kept table's `standardize` is now among the options of its `reading`.
 * @param {any} source
 * @returns {import("../model/recipe.js").Source | undefined}
 */
export const migrateSource = (source) =>
  source?.standardize ? { ...source, reading: { ...source.reading, standardize: true } } : source;
