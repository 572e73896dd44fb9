import { perLab } from "../shared/per-lab.js";

/**
 * @typedef {{ features: Float32Array, rows: number[], thumbnails: Uint8Array, model: string }} Encoded `rows` are the items that could be read
 * @typedef {{ items: string[] | File[], model: string, resolve(encoded: Encoded): void }} Job
 */

/** What waits in the dialog for a model. */
export const waitingOf = perLab(() => /** @type {{ job: Job | null }} */ ({ job: null }));
