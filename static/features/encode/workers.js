/** The workers that run a model: how many there may be, and how they share the work. */
import { ENCODER } from "#assets";
import { MODELS } from "#models";
import { assetUrl } from "../../engine/assets.js";
import { startWorker } from "../../engine/start-worker.js";
import { say } from "../../locales/say.js";

/** @import { Operations } from "./encoder-worker.js" */
/** @import { Picture } from "./picture-files.js" */
/** @typedef {string[] | Picture[]} Items */

/** For all the workers together. A model that needs more gets one. */
const MEMORY_BUDGET = 1e9;
/** What it takes to make another worker worth its start. */
const WORTH_A_WORKER = { characters: 3000, pictures: 12 };
/** Several times what a quantised model's rounding can change. */
const TOLERANCE = 0.04;

/**
 * How many workers some items get, and the memory that those need.
 * @param {string} model
 * @param {Items} items
 */
export function needsOf(model, items) {
  let work = 0;
  let decodedBytes = 0;
  for (const item of items) {
    if (typeof item === "string") work += item.length / WORTH_A_WORKER.characters;
    else {
      work += 1 / WORTH_A_WORKER.pictures;
      decodedBytes = Math.max(decodedBytes, 4 * item.width * item.height);
    }
  }
  const each = MODELS[model].memory + decodedBytes;
  const most = Math.min(work, navigator.hardwareConcurrency, MEMORY_BUDGET / each);
  const workers = Math.floor(most) || 1;
  return { workers, bytes: workers * each };
}

/**
 * Starts a worker, and gives the function that calls its operations.
 * @param {AbortSignal} signal ends it, and fails its calls
 */
export function openWorker(signal) {
  signal.throwIfAborted();
  const worker = startWorker(assetUrl(String(ENCODER.worker)));
  /** @type {Map<number, { resolve(result: any): void, reject(error: Error): void }>} */
  const pending = new Map();
  let lastId = 0;
  /** @type {Error | undefined} */
  let failure;
  /** @param {Error} error */
  function end(error) {
    failure = error;
    worker.terminate();
    for (const { reject } of pending.values()) reject(error);
  }
  /** @param {string} [cause] */
  const fail = (cause = "") => end(new Error(say("encode.failed", { cause })));
  signal.addEventListener("abort", () => end(signal.reason));
  worker.onerror = ({ message }) => fail(message);
  worker.onmessage = ({ data }) => {
    if (data.error) return fail(data.error);
    pending.get(data.id)?.resolve(data.result);
    pending.delete(data.id);
  };
  /**
   * @template {keyof Operations} Name
   * @param {Name} name
   * @param {Parameters<Operations[Name]>[0]} [argument]
   * @returns {Promise<Awaited<ReturnType<Operations[Name]>>>}
   */
  return (name, argument) =>
    new Promise((resolve, reject) => {
      if (failure) throw failure;
      pending.set(++lastId, { resolve, reject });
      worker.postMessage({ id: lastId, name, argument });
    });
}

/** @typedef {ReturnType<typeof openWorker>} Call */

/**
 * Safari 16.4's SIMD gives wrong numbers, with no error.
 * @param {Call} call
 * @param {string} model
 */
export async function checkAnswer(call, model) {
  const [vector] = await call("ofKnownInput");
  if (!MODELS[model].answer.every(([place, value]) => Math.abs(vector[place] - value) < TOLERANCE))
    throw new Error(say("encode.wrong_answer"));
}
