/** Makes vectors, with workers that each have the model and take the next piece of work. */
import { ENCODER } from "#assets";
import { MODELS } from "#models";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { say } from "../../locales/say.js";
import { featuresOf } from "./batches.js";
import { fetchModel, isKept } from "./model-files.js";
import { checkAnswer, needsOf, openWorker } from "./workers.js";

/** @import { Parts } from "./encoder-worker.js" */
/** @import { Encoded } from "./job.js" */
/** @import { ModelWatch } from "./model-files.js" */
/** @import { Picture } from "./picture-files.js" */
/** @import { Call, Items } from "./workers.js" */
/** @typedef {{ model: string, parts: Parts, workers: Promise<Call>[], life: AbortController }} Pool */

/** Workers with a model hold much memory, and are kept only for names, or the next sentence. */
const IDLE_MS = 120_000;

/** @type {Pool | null} */
let current = null;
let idleTimer = 0;
/** Jobs take turns, so that they share the workers. @type {Promise<unknown>} */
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
  /** @param {string} path */
  const asset = (path) => fetchBlob(assetUrl(path), say("encode.the_model"), watch.signal);
  const graphPath = ENCODER.graphs?.[model];
  const [[weights, tokenizer], runtime, graph] = await Promise.all([
    fetchModel(model, watch),
    asset(ENCODER.runtime),
    graphPath ? asset(graphPath) : undefined,
  ]);
  return { runtime, weights, graph, tokenizer };
}

function closePool() {
  clearTimeout(idleTimer);
  current?.life.abort();
  current = null;
}

/**
 * The model's workers, at least `count` of them. They may still be starting.
 * @param {string} model
 * @param {number} count
 * @param {ModelWatch} watch
 */
async function openPool(model, count, watch) {
  if (current?.model !== model) closePool();
  clearTimeout(idleTimer);
  current ??= {
    model,
    parts: await partsOf(model, watch),
    workers: [],
    life: new AbortController(),
  };
  const { parts, workers, life } = current;
  async function start() {
    const call = openWorker(life.signal);
    await call("start", parts);
    await checkAnswer(call, model);
    return call;
  }
  while (workers.length < count) workers.push(start());
  Promise.allSettled(workers); // The job that waits for them tells of a failure.
  return current;
}

function closeWhenIdle() {
  idleTimer = window.setTimeout(closePool, IDLE_MS);
}

/**
 * Has every worker do `work`. A browser compiles busy code again, so each is checked again after it.
 * @param {Pool} pool
 * @param {(call: Call) => Promise<void>} work
 */
const withEachWorker = ({ workers, model }, work) =>
  Promise.all(
    workers.map(async (starting) => {
      const call = await starting;
      await work(call);
      await checkAnswer(call, model);
    }),
  );

/**
 * @param {Pool} pool
 * @param {string[]} texts
 * @param {(share: number) => void} onShare
 */
async function ofTexts(pool, texts, onShare) {
  const batches = await (await pool.workers[0])("plan", texts);
  const tokens = batches.reduce((sum, { ids }) => sum + ids.length, 0);
  /** @type {Float32Array[][]} */
  const vectors = [];
  const queue = batches.entries();
  let done = 0;
  await withEachWorker(pool, async (call) => {
    for (const [k, batch] of queue) {
      vectors[k] = await call("ofBatch", batch);
      done += batch.ids.length;
      onShare(done / tokens);
    }
  });
  const features = featuresOf(texts.length, batches, vectors);
  return { rows: [...texts.keys()], features, thumbnails: new Uint8Array() };
}

/** @param {(Float32Array | Uint8Array)[]} parts */
const joined = (parts) => new Blob(/** @type {BlobPart[]} */ (parts)).arrayBuffer();

/**
 * Each worker has another beside it, which decodes its next picture meanwhile.
 * @param {Pool} pool
 * @param {Picture[]} pictures
 * @param {(share: number) => void} onShare
 */
async function ofPictures(pool, pictures, onShare) {
  /** @type {{ row: number, vector: Float32Array, thumbnail: Uint8Array }[]} */
  const results = [];
  const queue = pictures.entries();
  await withEachWorker(pool, async (call) => {
    const callDecoder = openWorker(pool.life.signal);
    /**
     * @param {number} row
     * @param {{ pixels: Uint8Array, thumbnail: Uint8Array }} decoded
     */
    async function run(row, { pixels, thumbnail }) {
      const [vector] = await call("ofPixels", pixels);
      results.push({ row, vector, thumbnail });
      onShare(results.length / pictures.length);
    }
    let running = Promise.resolve();
    for (const [row, picture] of queue) {
      const [decoded] = await Promise.all([callDecoder("decode", picture), running]);
      if (decoded) running = run(row, decoded);
    }
    await running;
  });
  results.sort((a, b) => a.row - b.row);
  return {
    rows: results.map(({ row }) => row),
    features: new Float32Array(await joined(results.map(({ vector }) => vector))),
    thumbnails: new Uint8Array(await joined(results.map(({ thumbnail }) => thumbnail))),
  };
}

/**
 * @param {Items} items
 * @param {string} model
 * @param {ModelWatch} watch
 * @returns {Promise<Encoded>}
 */
async function work(items, model, watch) {
  const { signal, onProgress } = watch;
  /** @param {number} [share] */
  const onShare = (share) => onProgress?.({ stage: "encode.working", share });
  signal?.throwIfAborted();
  signal?.addEventListener("abort", closePool);
  try {
    const pool = await openPool(model, needsOf(model, items).workers, watch);
    signal?.throwIfAborted();
    onShare();
    const areTexts = !!MODELS[model].tokenizer;
    const made = await (areTexts
      ? ofTexts(pool, /** @type {string[]} */ (items), onShare)
      : ofPictures(pool, /** @type {Picture[]} */ (items), onShare));
    if (areTexts) closeWhenIdle();
    else closePool();
    return { model, ...made };
  } catch (error) {
    closePool();
    throw error;
  } finally {
    signal?.removeEventListener("abort", closePool);
  }
}

/**
 * Downloads the model if the browser lacks it, so the user must have agreed to that.
 * @param {Items} items
 * @param {string} model
 * @param {ModelWatch} watch
 */
export const encode = (items, model, watch) => inTurn(() => work(items, model, watch));

/**
 * The vectors of words and phrases, or null if that would take a download.
 * @param {string[]} terms
 * @param {string} model
 */
export const encodeTerms = (terms, model) =>
  inTurn(async () => {
    const isAtHand = current?.model === model || (await isKept(model));
    return isAtHand ? (await work(terms, model, {})).features : null;
  });

/**
 * Starts a model that is likely to be needed, if the browser has it and no other is running.
 * @param {string} model
 */
export const warmUp = (model) =>
  inTurn(async () => {
    if (current || !(await isKept(model))) return;
    await openPool(model, 1, {});
    closeWhenIdle();
  }).catch(() => {}); // The job that needs it tells of a failure.
