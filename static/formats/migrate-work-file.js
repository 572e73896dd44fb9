/** Version 1 of the file of all work was one JSON text, which may be too long to parse whole. */
import { fromBase64 } from "./base64.js";
import { Item } from "./kept-items.js";
import { checked } from "./schema.js";

const [QUOTE, BACKSLASH, OPEN, CLOSE] = new TextEncoder().encode('"\\{}');
const CHUNK_BYTES = 2 ** 24;

/**
 * The text of each item. They are the only objects directly inside the outermost.
 * @param {Blob} file
 */
export async function formerItems(file) {
  const items = [];
  let depth = 0;
  let start = 0;
  let isInString = false;
  let isEscaped = false;
  for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
    const bytes = new Uint8Array(await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer());
    for (let k = 0; k < bytes.length; k++) {
      const byte = bytes[k];
      if (isEscaped) isEscaped = false;
      else if (byte === QUOTE) isInString = !isInString;
      else if (isInString) isEscaped = byte === BACKSLASH;
      else if (byte === OPEN && ++depth === 2) start = offset + k;
      else if (byte === CLOSE && --depth === 1) items.push(file.slice(start, offset + k + 1));
    }
  }
  // The file breaks off. Reading this last item will say so.
  if (depth) items.push(file.slice(depth > 1 ? start : file.size));
  return items;
}

/** @param {{ name: string, type: string, data: string }} written */
const readFile = ({ name, type, data }) =>
  new File([fromBase64(data.slice(data.indexOf(",") + 1))], name, { type });

/**
 * @param {Blob} text
 * @returns {Promise<import("./kept-items.js").Kept>}
 */
export async function readFormerItem(text) {
  const stored = JSON.parse(await text.text());
  const item = checked(Item, stored, {});
  const { value } = stored;
  if (item.kind === "table" && value.source) value.source.files = value.source.files.map(readFile);
  return { item, value };
}
