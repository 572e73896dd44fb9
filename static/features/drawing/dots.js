import { signal } from "@preact/signals-core";
import { perLab } from "../shared/per-lab.js";

/** @typedef {{ x: number, y: number, ink: number }} Dot */

/** What is on the drawing pad. */
export const dotsOf = perLab(() => signal(/** @type {Dot[]} */ ([])));
