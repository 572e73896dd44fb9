import { say } from "../locales/say.js";

/** Every script is built into assets/, beside the files that it names. @param {string} path */
export const assetUrl = (path) => new URL(path, import.meta.url).href;

/** @param {number} mostBytes */
const tooLarge = (mostBytes) =>
  new RangeError(say("download.too_large", { limit: mostBytes / 1e6 }));

/**
 * Gives up as soon as there is too much.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>> | null} stream
 * @param {number} mostBytes
 * @param {(bytes: number) => void} [onBytes]
 */
export async function readWhole(stream, mostBytes, onBytes) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const chunks = [];
  let size = 0;
  const write = (/** @type {Uint8Array<ArrayBuffer>} */ chunk) => {
    size += chunk.length;
    if (size > mostBytes) throw tooLarge(mostBytes);
    chunks.push(chunk);
    onBytes?.(chunk.length);
  };
  await stream?.pipeTo(new WritableStream({ write }));
  return new Blob(chunks);
}

/**
 * @param {string} url
 * @param {string} what
 * @param {AbortSignal} [signal]
 * @param {number} [mostBytes]
 * @param {(bytes: number) => void} [onBytes] is told of each piece
 */
export async function fetchBlob(url, what, signal, mostBytes = Number.POSITIVE_INFINITY, onBytes) {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(say("download.status", { status: response.status }));
    if (Number(response.headers.get("Content-Length")) > mostBytes) {
      response.body?.cancel();
      throw tooLarge(mostBytes);
    }
    return await readWhole(response.body, mostBytes, onBytes);
  } catch (error) {
    signal?.throwIfAborted();
    const { message } = /** @type {Error} */ (error);
    const reason = error instanceof TypeError ? say("download.refused") : message;
    throw new Error(say("download.failed", { what, reason }));
  }
}
