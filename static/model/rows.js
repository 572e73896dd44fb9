import { LIMITS } from "#catalogue";
import { say } from "../locales/say.js";

/** @import { OwnData } from "./recipe.js" */

/**
 * Rows of numbers from a script.
 * @param {ArrayLike<unknown>[]} rows
 * @param {string} [name]
 * @returns {OwnData}
 */
export function rowsToData(rows, name = say("own.title")) {
  const width = rows[0]?.length;
  if (!width) throw new RangeError(say("rows.not_rows"));
  if (rows.length > LIMITS.points || rows.length * width > LIMITS.values) {
    const { points, values } = LIMITS;
    throw new RangeError(say("rows.too_many", { rows: rows.length, width, points, values }));
  }
  const features = new (rows.length * width > LIMITS.doubles ? Float32Array : Float64Array)(
    rows.length * width,
  );
  rows.forEach((row, i) => {
    if (row?.length !== width)
      throw new RangeError(say("rows.ragged", { row: i + 1, count: row?.length ?? 0, width }));
    for (let j = 0; j < width; j++) {
      const value = row[j];
      if (typeof value !== "number" || !Number.isFinite(value)) {
        throw new RangeError(
          say("rows.not_finite", { row: i + 1, column: j + 1, value: String(value) }),
        );
      }
      features[i * width + j] = value;
    }
  });
  return { name, points: rows.length, features, columns: [] };
}
