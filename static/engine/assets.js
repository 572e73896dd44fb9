import { say } from "../locales/say.js";

/** Every script is built into assets/, beside the files that it names. @param {string} path */
export const assetUrl = (path) => new URL(path, import.meta.url).href;

/** @param {string} url @param {string} what @param {AbortSignal} [signal] */
export async function fetchBlob(url, what, signal, mostBytes = Number.POSITIVE_INFINITY) {
  const tooLarge = new Error(say("download.too_large", { limit: mostBytes / 1e6 }));
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(say("download.status", { status: response.status }));
    if (Number(response.headers.get("Content-Length")) > mostBytes) {
      response.body?.cancel();
      throw tooLarge;
    }
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const chunks = [];
    let size = 0;
    const write = (/** @type {Uint8Array<ArrayBuffer>} */ chunk) => {
      size += chunk.length;
      if (size > mostBytes) throw tooLarge;
      chunks.push(chunk);
    };
    await response.body?.pipeTo(new WritableStream({ write }));
    return new Blob(chunks);
  } catch (error) {
    signal?.throwIfAborted();
    const { message } = /** @type {Error} */ (error);
    const reason = error instanceof TypeError ? say("download.refused") : message;
    throw new Error(say("download.failed", { what, reason }));
  }
}
