/** @import { Lab } from "../../session/lab.js" */

/**
 * State that a feature owns: one for each element, made when it is first asked for.
 * @template Value
 * @param {(lab: Lab) => Value} make
 * @returns {(lab: Lab) => Value}
 */
export function perLab(make) {
  /** @type {WeakMap<Lab, Value>} */
  const made = new WeakMap();
  return (lab) => {
    if (!made.has(lab)) made.set(lab, make(lab));
    return /** @type {Value} */ (made.get(lab));
  };
}
