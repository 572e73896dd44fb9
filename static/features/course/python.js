/** The Python that poses and judges. A student's code never runs in it. */
import { html, nothing } from "lit-html";
import { EngineFailure } from "../../engine/client.js";
import { workerEngines } from "../../engine/worker-transport.js";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";

/** @import { Session } from "../../engine/client.js" */

const engine = workerEngines.shared;

/** Each has a session of its own, as a call would cancel another's unfinished work. @type {Session["call"]} */
export async function ask(op, args) {
  await engine.whenLive();
  const session = engine.openSession();
  try {
    return await session.call(op, args).finally(session.close);
  } catch (error) {
    // The exercises' maps share this Python, and replace it when they have waited too long to stop.
    const wasReplaced = error instanceof EngineFailure && engine.status.peek().state !== "failed";
    if (wasReplaced) return ask(op, args);
    throw error;
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One after another, so that the first exercise comes first, and work for a student who has
 * signed out can be left undone.
 * @template Result
 * @param {() => Result} work
 */
export function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/**
 * @param {string} problem
 * @param {() => unknown} retry
 */
export const trouble = (problem, retry) =>
  problem
    ? html`<p class="verdict wrong" role="alert">${problem} ${button(say("homework.retry"), retry)}</p>`
    : nothing;

/**
 * @param {boolean} isRight
 * @param {string} text
 */
export const verdict = (isRight, text) =>
  html`<p class="verdict ${isRight ? "right" : "wrong"}"><b>${isRight ? say("homework.right") : say("homework.wrong")}</b> ${text}</p>`;
