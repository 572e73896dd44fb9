/** For reading a file that anyone may have made. */
import { say } from "../locales/say.js";

/** A part of a file that is not as it should be. */
export class Fault extends Error {}

/** @param {unknown} holds @param {string} part the code of its name @returns {asserts holds} */
export function expect(holds, part) {
  if (!holds) throw new Fault(say(part));
}

/** @param {unknown} list @returns {list is any[]} */
export const isList = (list) => Array.isArray(list) || ArrayBuffer.isView(list);
/** @param {unknown} list @param {(item: any) => boolean} test @returns {list is any[]} */
export const listOf = (list, test) => isList(list) && list.length > 0 && list.every(test);
/** @param {unknown} value */
export const isText = (value) => typeof value === "string";

/** What to say of an error in reading a file. @param {unknown} error @param {string} name @param {string} place */
export function damage(error, name, place) {
  const part = error instanceof Fault ? error.message : say("damage.layout");
  return new Error(say("scenes.damaged", { name, place, part }));
}
