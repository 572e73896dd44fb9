import { METHODS, RULES } from "#catalogue";

/** @import { Reply, ToPython } from "./protocol.js" */

const SESSION = -1;
const QUIET_MS = 250;
const algorithm = String(RULES.algorithm.default);
const { sliders, wording } = METHODS[algorithm];
const settings = {
  init: "pca",
  [sliders[0].name]: 30,
  ...(wording.attraction && { [wording.attraction.early_steps]: 50 }),
};
const recipe = { maps: [{ algorithm, settings }], edits: {} };
/** @type {[string, object][]} */
const REHEARSAL = [
  ["load_gallery", { name: RULES.data.default, options: { points: 700, dimensions: 30 } }],
  ["overview", { recipe }],
  ["start", { recipe, step: 0 }],
  ...new Array(15).fill(["advance", { steps: 30, seconds: 0.01 }]),
];

/**
 * A browser optimises only the WebAssembly that it has seen running. So an idle Python rehearses a
 * small run, and the reader's first one is quick.
 * @param {(message: ToPython) => Promise<{ reply: Reply } | undefined>} answer
 * @param {() => number} idleMs since the page's last request; NaN once its own run makes this needless
 */
export async function warmUp(answer, idleMs) {
  const waiting = [...REHEARSAL];
  while (waiting.length && !Number.isNaN(idleMs())) {
    await new Promise((resolve) => setTimeout(resolve, idleMs() < QUIET_MS ? QUIET_MS : 0));
    if (!(idleMs() >= QUIET_MS)) continue;
    const [[op, args]] = waiting.splice(0, 1);
    const { reply } = (await answer({ type: "request", id: 0, session: SESSION, op, args })) ?? {};
    if (reply?.progress) waiting.unshift(["resume", {}]);
  }
  await answer({ type: "close", session: SESSION });
}
