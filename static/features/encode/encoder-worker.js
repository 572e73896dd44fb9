/** Runs a model, or decodes pictures for one. py/tsnelab/encoders does the same in the library. */
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { PICTURE_SIDE, WEIGHTS_NAME } from "#models";
import { batchesOf, toUnitLength } from "./batches.js";
import { piecesOf, withoutBoilerplate, withRunsBroken } from "./long-texts.js";
import { decode } from "./picture-files.js";

/**
 * @typedef {{ runtime: Blob, weights: Blob, graph?: Blob, tokenizer?: Blob }} Parts
 * @typedef {typeof OPERATIONS} Operations
 */

/** @type {InferenceSession} */
let session;
/** @type {Blob} */
let tokenizerFile;
/** Only one of the workers needs it. @type {Tokenizer | undefined} */
let tokenizer;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {Parts} parts */
async function start({ runtime, weights, graph, tokenizer: rules }) {
  env.wasm.numThreads = 1; // Threads need headers that static hosts can't send.
  env.wasm.wasmBinary = await runtime.arrayBuffer();
  const data = await bytesOf(weights);
  session = await (graph
    ? InferenceSession.create(await bytesOf(graph), {
        externalData: [{ path: WEIGHTS_NAME, data }],
      })
    : InferenceSession.create(data));
  if (rules) tokenizerFile = rules;
}

/**
 * For each item of the batch, the mean of its rows of the output, at unit length.
 * @param {Record<string, Tensor>} inputs
 */
async function run(inputs) {
  const feeds = Object.fromEntries(session.inputNames.map((name) => [name, inputs[name]]));
  const { data, dims } = (await session.run(feeds))[session.outputNames[0]];
  const values = /** @type {Float32Array} */ (data);
  const width = dims[dims.length - 1];
  const size = values.length / dims[0];
  return Array.from({ length: dims[0] }, (_, item) => {
    const sum = new Float32Array(width);
    for (let k = 0; k < size; k++) sum[k % width] += values[item * size + k];
    return toUnitLength(sum);
  });
}

/** @param {string[]} texts */
async function plan(texts) {
  tokenizer ??= new Tokenizer(JSON.parse(await tokenizerFile.text()), {});
  /** @param {string} text */
  const tokenize = (text) => tokenizer?.encode(withRunsBroken(text)).ids ?? [];
  return batchesOf(withoutBoilerplate(texts, tokenize).map((text) => piecesOf(tokenize(text))));
}

/** @param {import("./batches.js").Batch} batch */
function ofBatch({ ids, rows }) {
  /** @param {BigInt64Array} values */
  const tensor = (values) => new Tensor("int64", values, [rows.length, ids.length / rows.length]);
  return run({
    input_ids: tensor(BigInt64Array.from(ids, BigInt)),
    attention_mask: tensor(new BigInt64Array(ids.length).fill(1n)),
    token_type_ids: tensor(new BigInt64Array(ids.length)),
  });
}

/** @param {Uint8Array} pixels */
const ofPixels = (pixels) =>
  run({
    pixels: new Tensor("float32", new Float32Array(pixels), [1, PICTURE_SIDE, PICTURE_SIDE, 3]),
  });

/** The input whose vector `answer` in models.py describes. */
const ofKnownInput = () =>
  tokenizerFile
    ? ofBatch({ ids: new Int32Array(12).map((_, k) => 2000 + k), rows: [[0]] })
    : ofPixels(new Uint8Array(3 * PICTURE_SIDE ** 2).map((_, k) => k % 251));

const OPERATIONS = { start, plan, decode, ofBatch, ofPixels, ofKnownInput };

self.onmessage = async (
  /** @type {MessageEvent<{ id: number, name: keyof Operations, argument: never }>} */ { data },
) => {
  const { id, name, argument } = data;
  try {
    self.postMessage({ id, result: await OPERATIONS[name](argument) });
  } catch (error) {
    self.postMessage({ id, error: String(error) });
  }
};
