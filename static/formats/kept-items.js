/** The items that the browser keeps, and the file that holds them all. docs/formats.md describes both. */
import * as v from "valibot";
import { say } from "../locales/say.js";
import { dataUrl } from "../ui/download.js";
import { fromBase64 } from "./base64.js";
import { plain, unpackScenes } from "./scene-file.js";
import { packTable, readTable } from "./scene-table.js";
import { checked, damage, Finite, Rows } from "./schema.js";

/** @import { OwnData } from "../model/recipe.js" */
/**
 * @typedef {v.InferOutput<typeof Item>} Item what the list shows. Its value is stored apart.
 * @typedef {Item["kind"]} Kind
 * @typedef {{ item: Item, value: any }} Kept
 */

const FORMAT = "tsne-lab-work";
const VERSION = 1;

const Item = v.object({
  id: v.string(),
  kind: v.picklist(["table", "talk", "drawing", "code", "groups", "course"]),
  name: v.string(),
  /** What it is found by: a table's key, that of the data that groups are of, or a student's name. */
  key: v.string(),
  changed: Finite,
  /** Tells a tab whether another has written the item since it read it. */
  revision: v.string(),
});

const Texts = v.record(v.string(), v.string());
const VALUES = {
  drawing: v.array(v.object({ x: Finite, y: Finite, ink: v.picklist([0, 1, 2, 3, 4]) })),
  code: Texts,
  groups: v.array(v.object({ name: v.string(), rows: Rows })),
  course: v.object({
    name: v.string(),
    seed: v.string(),
    entries: v.array(v.object({ name: v.string(), answer: v.string(), isRight: v.boolean() })),
    code: Texts,
    passed: Texts,
  }),
};

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** Case and spacing don't make another student. @param {string} name */
export const studentKey = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, "");

/** With its files, so that it can be read again. @param {OwnData} own */
export const packKeptTable = (own) => ({ ...packTable(own), source: own.source });

/**
 * @param {any} value
 * @returns {OwnData}
 */
export const readKeptTable = (value) => ({ ...readTable(value), source: value.source });

/** @param {Kept[]} all */
export async function writeWorkFile(all) {
  const parts = [];
  for (const { item, value } of all) {
    /** @type {File[]} */
    const files = value.source?.files ?? [];
    const written = await Promise.all(
      files.map(async (file) => ({
        name: file.name,
        type: file.type,
        data: await dataUrl(file, ""),
      })),
    );
    const whole = files.length ? { ...value, source: { ...value.source, files: written } } : value;
    parts.push(parts.length ? "," : "", JSON.stringify({ ...item, value: whole }, plain));
  }
  const head = `{"format":"${FORMAT}","version":${VERSION},"items":[`;
  return new Blob([head, ...parts, "]}"], { type: "application/json" });
}

/** @param {{ name: string, type: string, data: string }} written */
function readFile({ name, type, data }) {
  return new File([fromBase64(data.slice(data.indexOf(",") + 1))], name, { type });
}

/**
 * @param {any} stored
 * @param {string} name
 * @returns {Kept}
 */
function readItem(stored, name) {
  const item = checked(Item, stored, {});
  const { value } = stored;
  if (item.kind === "talk") {
    unpackScenes(value, name);
    return { item, value };
  }
  if (item.kind !== "table") return { item, value: v.parse(VALUES[item.kind], value) };
  const source = value.source && { ...value.source, files: value.source.files.map(readFile) };
  return { item, value: packKeptTable({ ...readTable(value), source }) };
}

/** @param {File} file */
export const isWorkFile = async (file) => (await file.slice(0, 100).text()).includes(`"${FORMAT}"`);

/**
 * All of a file's items, or an error that says what is wrong with it.
 * @param {File} file
 * @returns {Promise<Kept[]>}
 */
export async function readWorkFile(file) {
  const { name } = file;
  if (!(await isWorkFile(file))) throw new Error(say("work.other_file", { name }));
  const content = await new Response(file).json().catch(() => {
    throw new Error(say("scenes.not_json", { name }));
  });
  if (content.version > VERSION) throw new Error(say("work.newer_file", { name }));
  try {
    return content.items.map((/** @type {unknown} */ stored) => readItem(stored, name));
  } catch (error) {
    throw damage(error, name, say("damage.file"));
  }
}
