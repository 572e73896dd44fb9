/** A model's files: from the browser's cache, or else from this site or the Hugging Face Hub. */
import { MODELS } from "#models";
import { fetchBlob } from "../../engine/assets.js";
import { siteUrl } from "../../formats/link.js";
import { say } from "../../locales/say.js";

/** @import { ModelFile } from "#models" */
/** @import { Watch } from "../../engine/client.js" */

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

/**
 * Its weights, and then its tokenizer if it has one.
 * @param {string} name
 * @param {Watch} watch
 */
export async function fetchModel(name, { signal, onProgress }) {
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
    if (!blob) {
      const address = (await sourceOf(name)) + file.path;
      blob = await fetchBlob(address, say("encode.the_model"), signal, file.size, onBytes);
      const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
      const text = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
      if (text !== file.sha256) throw new Error(say("encode.damaged"));
      await cache?.put(keyOf(file), new Response(blob)).catch(() => {}); // A full disk keeps none.
    }
    blobs.push(blob);
  }
  return blobs;
}
