/** A model's files: from the browser's cache, or else from this site or the Hugging Face Hub. */
import { MODELS } from "#models";
import { readWhole } from "../../engine/assets.js";
import { siteUrl } from "../../formats/link.js";
import { say } from "../../locales/say.js";

/** @import { ModelFile } from "#models" */
/** @import { Watch } from "../../engine/client.js" */
/** @typedef {Watch & { onNotKept?(): void }} ModelWatch is told if the browser won't store the model */

const HUB = "https://huggingface.co";
const CACHE = "tsne-lab-models";

/** @param {string} name */
const filesOf = (name) => [MODELS[name].weights, MODELS[name].tokenizer ?? []].flat();
/** By its hash, so that it is found again wherever it came from. @param {ModelFile} file */
const keyOf = ({ sha256 }) => `${HUB}/${sha256}`;
/** A sandboxed frame has none, and downloads each time. */
const openCache = async () => (async () => caches.open(CACHE))().catch(() => undefined);

/** @param {string} name */
export const bytesOf = (name) => filesOf(name).reduce((sum, { size }) => sum + size, 0);

/** @param {string} name */
export async function isKept(name) {
  const cache = await openCache();
  return (await Promise.all(filesOf(name).map((file) => cache?.match(keyOf(file))))).every(Boolean);
}

/**
 * The address under which a model's files are. `tsnelab export --with-models` puts them on the site.
 * @param {string} name
 */
export async function sourceOf(name) {
  const { repository, revision } = MODELS[name];
  const carried = await fetch(siteUrl("models/index.json"))
    .then((response) => response.json())
    .catch(() => []);
  return carried.includes(name)
    ? siteUrl(`models/${repository}/`)
    : `${HUB}/${repository}/resolve/${revision}/`;
}

/** @param {number} status */
function meaningOf(status) {
  if (status === 429) return say("encode.server_busy");
  if (status === 404) return say("encode.server_lacks_file");
  return say(status >= 500 ? "encode.server_down" : "download.status", { status });
}

/**
 * @param {string} address
 * @param {ModelFile} file
 * @param {AbortSignal | undefined} signal
 * @param {(bytes: number) => void} onBytes
 */
async function download(address, file, signal, onBytes) {
  /** @param {string} reason */
  function fail(reason) {
    signal?.throwIfAborted();
    return Promise.reject(
      new Error(say("download.failed", { what: say("encode.the_model"), reason })),
    );
  }
  // The Hub is reported to refuse some referrers.
  const response = await fetch(address, { signal, referrerPolicy: "no-referrer" }).catch(() =>
    fail(say("download.refused")),
  );
  if (!response.ok) return fail(meaningOf(response.status));
  const blob = await readWhole(response.body, file.size, onBytes).catch((error) =>
    fail(say(error instanceof RangeError ? "download.damaged" : "encode.broke_off")),
  );
  if (blob.size < file.size) return fail(say("encode.broke_off"));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  const text = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (text !== file.sha256) throw new Error(say("encode.damaged"));
  return blob;
}

/**
 * Its weights, and then its tokenizer if it has one.
 * @param {string} name
 * @param {ModelWatch} watch
 */
export async function fetchModel(name, { signal, onProgress, onNotKept }) {
  const cache = await openCache();
  const blobs = [];
  let received = 0;
  /** @param {number} bytes */
  function onBytes(bytes) {
    received += bytes;
    onProgress?.({ stage: "encode.downloading", share: received / bytesOf(name) });
  }
  for (const file of filesOf(name)) {
    let blob = await (await cache?.match(keyOf(file)))?.blob();
    if (blob) received += file.size;
    else {
      blob = await download((await sourceOf(name)) + file.path, file, signal, onBytes);
      await cache?.put(keyOf(file), new Response(blob)).catch(() => {}); // Told of below.
    }
    blobs.push(blob);
  }
  if (!(await isKept(name))) onNotKept?.();
  return blobs;
}
