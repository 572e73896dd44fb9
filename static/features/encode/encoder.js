/** The page's side of the worker that makes vectors. */
import { ENCODER } from "#assets";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { startWorker } from "../../engine/start-worker.js";
import { say } from "../../locales/say.js";
import { fetchModel, isKept } from "./model-files.js";

/** @import { Encoded } from "./job.js" */
/** @import { Result } from "./encoder-worker.js" */
/** @import { ModelWatch } from "./model-files.js" */

/** A worker with a model in it holds much memory, and is kept only for names, or the next sentence. */
const IDLE_MS = 120_000;

/** @type {{ model: string, worker: Worker, timer: number } | null} */
let idle = null;
/** Jobs take turns, so that they share one worker. @type {Promise<unknown>} */
let lastInLine = Promise.resolve();

/**
 * @template Outcome
 * @param {() => Promise<Outcome>} job
 */
function inTurn(job) {
  const turn = lastInLine.then(job);
  lastInLine = turn.catch(() => {});
  return turn;
}

/**
 * @param {string} model
 * @param {ModelWatch} watch
 */
async function partsOf(model, watch) {
  if (!ENCODER.runtime || !isSecureContext) throw new Error(say("encode.unavailable"));
  /** @param {string} [path] */
  const asset = (path) => path && fetchBlob(assetUrl(path), say("encode.the_model"), watch.signal);
  const [[weights, tokenizer], runtime, graph] = await Promise.all([
    fetchModel(model, watch),
    asset(ENCODER.runtime),
    asset(ENCODER.graphs?.[model]),
  ]);
  return { runtime, weights, graph, tokenizer };
}

/**
 * @param {Worker} worker
 * @param {number} count
 * @param {ModelWatch} watch
 * @returns {Promise<(Result | null)[]>}
 */
const resultsOf = (worker, count, { signal, onProgress }) =>
  new Promise((resolve, reject) => {
    /** @type {(Result | null)[]} */
    const results = [];
    /** @param {string} [cause] */
    const fail = (cause = "") => reject(new Error(say("encode.failed", { cause })));
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = ({ message }) => fail(message);
    worker.onmessage = ({ data }) => {
      if (data.error) return fail(data.error);
      if ("result" in data) results.push(data.result);
      onProgress?.({ stage: "encode.working", share: data.share });
      if (results.length === count) resolve(results);
    };
  });

/**
 * Downloads the model if the browser lacks it, so the user must have agreed to that.
 * Pictures must have passed `checkItems`.
 * @param {string[] | File[]} items
 * @param {string} model
 * @param {ModelWatch} watch
 */
export const encode = (items, model, watch) => inTurn(() => work(items, false, model, watch));

/**
 * The vectors of words and phrases, or null if that would take a download.
 * @param {string[]} terms
 * @param {string} model
 */
export const encodeTerms = (terms, model) =>
  inTurn(async () => {
    const isAtHand = idle?.model === model || (await isKept(model));
    return isAtHand ? (await work(terms, true, model, {})).features : null;
  });

/**
 * @param {string[] | File[]} items
 * @param {boolean} areTerms
 * @param {string} model
 * @param {ModelWatch} watch
 * @returns {Promise<Encoded>}
 */
async function work(items, areTerms, model, watch) {
  watch.signal?.throwIfAborted();
  const ready = idle?.model === model ? idle.worker : null;
  clearTimeout(idle?.timer);
  if (!ready) idle?.worker.terminate();
  idle = null;
  const parts = ready ? undefined : await partsOf(model, watch);
  watch.signal?.throwIfAborted();
  watch.onProgress?.({ stage: "encode.working" });
  const worker = ready ?? startWorker(assetUrl(String(ENCODER.worker)));
  worker.postMessage({ parts, items, areTerms });
  const results = await resultsOf(worker, items.length, watch).catch((error) => {
    worker.terminate();
    throw error;
  });
  const timer = window.setTimeout(() => {
    worker.terminate();
    if (idle?.worker === worker) idle = null;
  }, IDLE_MS);
  idle = { model, worker, timer };

  /** @param {(Float32Array | Uint8Array | undefined)[]} parts */
  const joined = (parts) =>
    new Blob(/** @type {BlobPart[]} */ (parts.filter(Boolean))).arrayBuffer();
  return {
    model,
    rows: results.flatMap((result, row) => (result ? row : [])),
    features: new Float32Array(await joined(results.map((result) => result?.vector))),
    thumbnails: new Uint8Array(await joined(results.map((result) => result?.thumbnail))),
  };
}
