/** The file of all work. It is written and read an item at a time. docs/formats.md describes it. */
import * as v from "valibot";
import { say } from "../locales/say.js";
import { checkedValue, Item } from "./kept-items.js";
import { formerItems, readFormerItem } from "./migrate-work-file.js";
import { packValue, unpackValue } from "./packed-values.js";
import { Count, checked, damage, expect } from "./schema.js";

/** @import { Kept } from "./kept-items.js" */
/** @typedef {() => Promise<Kept>} Entry reads one item, and throws if it is damaged */

const FORMAT = "tsne-lab-work";
const VERSION = 2;
export const WORK_ENDING = ".tsnework";
const HEAD_BYTES = 100;
const NEWLINE = 10;

const Index = v.object({ items: v.array(v.looseObject({ json: Count, bytes: Count })) });

/** @param {AsyncIterable<Kept> | Iterable<Kept>} all */
export async function writeWorkFile(all) {
  const items = [];
  const parts = [];
  for await (const { item, value } of all) {
    const { json, bytes } = packValue(value);
    items.push({ ...item, json: json.size, bytes: bytes.size });
    parts.push(json, bytes);
  }
  const index = JSON.stringify({ format: FORMAT, version: VERSION, items });
  return new Blob([index, "\n", ...parts], { type: "application/octet-stream" });
}

/** @param {Blob} file */
const headOf = (file) => file.slice(0, HEAD_BYTES).text();

/** @param {File} file */
export const isWorkFile = async (file) => (await headOf(file)).includes(`"${FORMAT}"`);

/** @param {Blob} file */
async function firstLine(file) {
  for (let size = 2 ** 16; ; size *= 4) {
    const end = new Uint8Array(await file.slice(0, size).arrayBuffer()).indexOf(NEWLINE);
    if (end >= 0) return file.slice(0, end + 1);
    expect(size < file.size, "damage.layout");
  }
}

/**
 * @param {File} file
 * @returns {Promise<Entry[]>}
 */
async function entriesOf(file) {
  const line = await firstLine(file);
  let end = line.size;
  /** @param {number} size */
  function next(size) {
    end += size;
    return file.slice(end - size, end);
  }
  return checked(Index, JSON.parse(await line.text()), {}).items.map((listed) => {
    const json = next(listed.json);
    const bytes = next(listed.bytes);
    return async () => ({ item: checked(Item, listed, {}), value: await unpackValue(json, bytes) });
  });
}

/**
 * A file's items, each still to be read, so that one that is damaged costs no other.
 * @param {File} file
 * @returns {Promise<Entry[]>}
 */
export async function readWorkFile(file) {
  const { name } = file;
  if (!(await isWorkFile(file))) throw new Error(say("work.other_file", { name }));
  const version = Number(/"version":\s*(\d+)/.exec(await headOf(file))?.[1] ?? 1);
  if (version > VERSION) throw new Error(say("work.newer_file", { name }));
  try {
    const entries =
      version === 1
        ? (await formerItems(file)).map((part) => () => readFormerItem(part))
        : await entriesOf(file);
    return entries.map((read) => async () => {
      const { item, value } = await read();
      return { item, value: checkedValue(item.kind, value, name) };
    });
  } catch (error) {
    throw damage(error, name, say("damage.file"));
  }
}
