/** Runs a model, away from the page's thread. py/tsnelab/encoders does the same in the library. */
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { PICTURE_SIDE, THUMBNAIL_SIDE, WEIGHTS_NAME } from "#models";
import { piecesOf, withoutBoilerplate, withRunsBroken } from "./long-texts.js";

/**
 * @typedef {{ runtime: Blob, weights: Blob, graph?: Blob, tokenizer?: Blob }} Parts
 * @typedef {{ vector: Float32Array, thumbnail?: Uint8Array }} Result
 */

/** @type {InferenceSession} */
let session;
/** @type {Tokenizer | undefined} */
let tokenizer;

/** @param {Blob} blob */
const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** @param {Parts} parts */
async function start({ runtime, weights, graph, tokenizer: rules }) {
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = await runtime.arrayBuffer();
  const data = await bytesOf(weights);
  session = await (graph
    ? InferenceSession.create(await bytesOf(graph), {
        externalData: [{ path: WEIGHTS_NAME, data }],
      })
    : InferenceSession.create(data));
  tokenizer = rules && new Tokenizer(JSON.parse(await rules.text()), {});
}

/**
 * For each item of the batch, the mean of its rows of the output, at unit length.
 * @param {Record<string, Tensor>} inputs
 */
async function run(inputs) {
  const feeds = Object.fromEntries(session.inputNames.map((name) => [name, inputs[name]]));
  const { data, dims } = (await session.run(feeds))[session.outputNames[0]];
  const width = dims[dims.length - 1];
  const sums = Array.from({ length: dims[0] }, () => new Float32Array(width));
  /** @type {Float32Array} */ (data).forEach((value, k) => {
    sums[Math.floor((k * dims[0]) / data.length)][k % width] += value;
  });
  return sums.map(atUnitLength);
}

/** @param {Float32Array} vector */
function atUnitLength(vector) {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** @param {string} text */
const tokenize = (text) => tokenizer?.encode(withRunsBroken(text)).ids ?? [];

/** @param {number[][]} pieces of one length */
function inputsOf(pieces) {
  const ids = pieces.flat();
  /** @param {number[]} values */
  const tensor = (values) =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [pieces.length, pieces[0].length]);
  return {
    input_ids: tensor(ids),
    attention_mask: tensor(ids.map(() => 1)),
    token_type_ids: tensor(ids.map(() => 0)),
  };
}

/**
 * Each is the mean of its pieces' vectors, weighted by tokens, at unit length.
 * @param {string[]} given
 */
async function encodeTexts(given) {
  const texts = withoutBoilerplate(given, tokenize);
  // An empty text is a little work too.
  const work = texts.reduce((sum, text) => sum + text.length + 1, 0);
  let done = 0;
  for (const text of texts) {
    const pieces = piecesOf(tokenize(text));
    let sums = new Float32Array();
    for (const [k, piece] of pieces.entries()) {
      const [vector] = await run(inputsOf([piece]));
      sums = vector.map((value, j) => (sums[j] ?? 0) + piece.length * value);
      const share = (done + ((text.length + 1) * (k + 1)) / pieces.length) / work;
      const isLast = k === pieces.length - 1;
      self.postMessage(isLast ? { share, result: { vector: atUnitLength(sums) } } : { share });
    }
    done += text.length + 1;
  }
}

/**
 * Words and short phrases. Those of one length go together, which is several times quicker.
 * @param {string[]} terms
 */
async function encodeTerms(terms) {
  const pieces = terms.map(tokenize);
  const vectors = new Map();
  for (const length of new Set(pieces.map((piece) => piece.length))) {
    const alike = pieces.filter((piece) => piece.length === length);
    for (const [k, vector] of (await run(inputsOf(alike))).entries()) vectors.set(alike[k], vector);
  }
  for (const piece of pieces) self.postMessage({ result: { vector: vectors.get(piece) } });
}

/**
 * A picture's middle, on white where it is transparent, and its red, green and blue.
 * @param {ImageBitmap | OffscreenCanvas} picture
 * @param {number} side
 */
function square(picture, side) {
  const { width, height } = picture;
  const kept = Math.min(width, height);
  const canvas = new OffscreenCanvas(side, side);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, side, side);
  context.drawImage(picture, (width - kept) / 2, (height - kept) / 2, kept, kept, 0, 0, side, side);
  const { data } = context.getImageData(0, 0, side, side);
  return { canvas, rgb: Uint8Array.from(data.filter((_, k) => k % 4 < 3)) };
}

/**
 * Null if the file can't be decoded. The browser turns it as its EXIF says.
 * @param {File} file
 * @returns {Promise<Result | null>}
 */
async function ofPicture(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  const { canvas, rgb } = square(picture, PICTURE_SIDE);
  picture.close();
  const pixels = new Tensor("float32", Float32Array.from(rgb), [1, PICTURE_SIDE, PICTURE_SIDE, 3]);
  const [vector] = await run({ pixels });
  return { vector, thumbnail: square(canvas, THUMBNAIL_SIDE).rgb };
}

/** @param {File[]} files */
async function encodePictures(files) {
  for (const [k, file] of files.entries())
    self.postMessage({ share: (k + 1) / files.length, result: await ofPicture(file) });
}

self.onmessage = async (
  /** @type {MessageEvent<{ parts?: Parts, items: string[] | File[], areTerms: boolean }>} */ {
    data,
  },
) => {
  try {
    if (data.parts) await start(data.parts);
    if (data.areTerms) await encodeTerms(/** @type {string[]} */ (data.items));
    else if (tokenizer) await encodeTexts(/** @type {string[]} */ (data.items));
    else await encodePictures(/** @type {File[]} */ (data.items));
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
