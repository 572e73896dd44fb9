/** Runs a model, away from the page's thread. py/tsnelab/encoders does the same in the library. */
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { LIMITS } from "#catalogue";
import { MOST_CHARACTERS, MOST_TOKENS, PICTURE_SIDE, THUMBNAIL_SIDE, WEIGHTS_NAME } from "#models";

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
 * The mean of the output's rows, at unit length.
 * @param {Record<string, Tensor>} inputs
 */
async function run(inputs) {
  const feeds = Object.fromEntries(session.inputNames.map((name) => [name, inputs[name]]));
  const { data, dims } = (await session.run(feeds))[session.outputNames[0]];
  const sums = new Float32Array(dims[dims.length - 1]);
  /** @type {Float32Array} */ (data).forEach((value, k) => {
    sums[k % sums.length] += value;
  });
  const length = Math.hypot(...sums) || 1;
  return sums.map((sum) => sum / length);
}

/**
 * @param {string} text
 * @returns {Promise<Result>}
 */
async function ofText(text) {
  const all = tokenizer?.encode(text.slice(0, MOST_CHARACTERS)).ids ?? [];
  const ids = all.length > MOST_TOKENS ? [...all.slice(0, MOST_TOKENS - 1), ...all.slice(-1)] : all;
  /** @param {number[]} values */
  const tensor = (values) =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const inputs = {
    input_ids: tensor(ids),
    attention_mask: tensor(ids.map(() => 1)),
    token_type_ids: tensor(ids.map(() => 0)),
  };
  return { vector: await run(inputs) };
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
  const picture =
    file.size <= LIMITS.pictureBytes && (await createImageBitmap(file).catch(() => null));
  if (!picture) return null;
  const { canvas, rgb } = square(picture, PICTURE_SIDE);
  picture.close();
  const pixels = new Tensor("float32", Float32Array.from(rgb), [1, PICTURE_SIDE, PICTURE_SIDE, 3]);
  return { vector: await run({ pixels }), thumbnail: square(canvas, THUMBNAIL_SIDE).rgb };
}

self.onmessage = async (
  /** @type {MessageEvent<{ parts?: Parts, items: (string | File)[] }>} */ { data },
) => {
  try {
    if (data.parts) await start(data.parts);
    for (const item of data.items)
      self.postMessage({
        result: await (typeof item === "string" ? ofText(item) : ofPicture(item)),
      });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
