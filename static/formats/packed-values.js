/** A kept value as JSON, followed by the bytes of its arrays and files. */
import { expect } from "./schema.js";

export const ARRAYS = { Uint8Array, Int32Array, Float32Array, Float64Array };

/**
 * @param {unknown} value
 * @returns {{ json: Blob, bytes: Blob }}
 */
export function packValue(value) {
  /** @type {any[]} */
  const parts = [];
  let end = 0;
  const text = JSON.stringify(value, (_key, part) => {
    const isFile = part instanceof File;
    if (!isFile && !ArrayBuffer.isView(part)) return part;
    const start = end;
    end += isFile ? part.size : part.byteLength;
    parts.push(part);
    const about = isFile && { name: part.name, type: part.type, lastModified: part.lastModified };
    return { $bytes: [start, end], as: isFile ? "File" : part.constructor.name, ...about };
  });
  return { json: new Blob([text]), bytes: new Blob(parts) };
}

/**
 * @param {Blob} json
 * @param {Blob} bytes
 */
export async function unpackValue(json, bytes) {
  const buffer = await bytes.arrayBuffer();
  return JSON.parse(await json.text(), (_key, part) => {
    if (!Array.isArray(part?.$bytes)) return part;
    const [start, end] = part.$bytes;
    const own = buffer.slice(start, end);
    expect(own.byteLength === end - start, "damage.data");
    if (part.as === "File") return new File([own], part.name, part);
    expect(Object.hasOwn(ARRAYS, part.as), "damage.data");
    return new (Reflect.get(ARRAYS, part.as))(own);
  });
}
