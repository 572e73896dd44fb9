import { CannotStart } from "./protocol.js";

/** @import { RuntimeFiles } from "./protocol.js" */

/**
 * Fetches all of the runtime at once, counting bytes as they come.
 * @param {RuntimeFiles} files
 * @param {(share: number) => void} onShare
 * @returns {{ responses: Map<string, Promise<Response>>, done: Promise<unknown> }}
 */
export function download(files, onShare) {
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  let received = 0;
  const responses = new Map();
  const counts = Object.values(files).map(async ({ url, bytes }) => {
    const name = url.slice(url.lastIndexOf("/") + 1);
    const pending = fetch(url);
    responses.set(url, pending);
    let size = 0;
    try {
      const response = await pending;
      if (!response.ok)
        throw new CannotStart({ code: "download.status", values: { status: response.status } });
      // Counting a copy leaves the original whole, so the browser can cache its compiled code.
      const reader = /** @type {ReadableStream} */ (response.clone().body).getReader();
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        size += chunk.value.length;
        received += chunk.value.length;
        onShare(received / total);
      }
      if (size !== bytes) throw new CannotStart({ code: "download.damaged" });
    } catch (error) {
      const reason = error instanceof CannotStart ? error.reason : { code: "download.offline" };
      throw new CannotStart({ code: "python.not_downloaded", values: { name, reason } });
    }
  });
  return { responses, done: Promise.all(counts) };
}
