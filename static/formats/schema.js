/** Checks a file that anyone may have made, and names the part of it that is at fault. */
import * as v from "valibot";
import { say } from "../locales/say.js";

/** Far beyond any map, and small enough that its square is still a float32. */
const LARGEST_COORDINATE = 1e18;

/** A part of a file that is not as it should be. */
export class Fault extends Error {}

/**
 * For what a schema can't say: how two parts must agree.
 * @param {unknown} holds
 * @param {string} part the code of its name
 * @returns {asserts holds}
 */
export function expect(holds, part) {
  if (!holds) throw new Fault(say(part));
}

/**
 * The value as its schema gives it.
 * @template {v.GenericSchema} Schema
 * @param {Schema} schema of an object
 * @param {unknown} value
 * @param {Record<string, string>} parts for each key, the code of its name
 * @returns {v.InferOutput<Schema>}
 */
export function checked(schema, value, parts) {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  throw new Fault(say(parts[String(result.issues[0].path?.[0].key)] ?? "damage.layout"));
}

/**
 * A list that may have millions of items, which a schema for each would be too slow for.
 * Work that the browser keeps has typed arrays where a file has lists.
 * @template Item
 * @param {(item: any) => boolean} isItem
 * @returns {v.GenericSchema<Item[]>}
 */
const longList = (isItem) =>
  v.custom(
    (list) =>
      (Array.isArray(list) || ArrayBuffer.isView(list)) && Array.prototype.every.call(list, isItem),
  );

/** @param {unknown} item */
const isNumber = (item) => typeof item === "number";

/** @type {v.GenericSchema<number[]>} */
export const Numbers = longList(Number.isFinite);
/** JSON writes NaN as null. @type {v.GenericSchema<(number | null)[]>} */
export const NumbersWithGaps = longList((x) => x === null || isNumber(x));
/** @type {v.GenericSchema<number[]>} */
export const Rows = longList((row) => Number.isInteger(row) && row >= 0);
/** @type {v.GenericSchema<string[]>} */
export const Texts = longList((text) => typeof text === "string");

/** @param {unknown} x */
export const isCoordinate = (x) => isNumber(x) && Math.abs(x) <= LARGEST_COORDINATE;
/** @type {v.GenericSchema<number[]>} */
export const Coordinates = longList(isCoordinate);

export const Finite = v.pipe(v.number(), v.finite());
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
export const Loss = v.nullish(Finite, null);

/**
 * What to say of an error in reading a file.
 * @param {unknown} error
 * @param {string} name
 * @param {string} place
 */
export function damage(error, name, place) {
  const part = error instanceof Fault ? error.message : say("damage.layout");
  return new Error(say("scenes.damaged", { name, place, part }));
}
