import { say } from "../locales/say.js";

/** @param {number} value */
export const count = (value) => say("as_is", { text: value });

/** Three significant digits. @param {number} value */
export const brief = (value) =>
  Math.abs(value) >= 1000 && Math.abs(value) < 1e9
    ? count(Math.round(value))
    : String(+value.toPrecision(3));

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);
