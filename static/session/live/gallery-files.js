import { DATA_FILES } from "#assets";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { say } from "../../locales/say.js";

/**
 * A real data set's file. Made-up sets have none.
 * @param {string} name
 * @param {import("../../engine/client.js").Watch} watch
 */
export async function fetchArchive(name, { signal, onProgress }) {
  if (!DATA_FILES[name]) return undefined;
  onProgress?.({ stage: "stage.downloading" });
  const blob = await fetchBlob(assetUrl(DATA_FILES[name]), say(`data.${name}.title`), signal);
  return new Uint8Array(await blob.arrayBuffer());
}
