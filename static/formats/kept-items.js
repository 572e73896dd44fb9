/** The items that the browser keeps. docs/formats.md describes them. */
import * as v from "valibot";
import { migrateSource } from "./migrate-table.js";
import { Groups, Sentences } from "./scene-additions.js";
import { packTable, readTable } from "./scene-table.js";
import { Count, expect, Finite } from "./schema.js";
import { unpackTalk } from "./talk-file.js";

/** @import { Additions } from "../model/additions.js" */
/** @import { OwnData } from "../model/recipe.js" */
/**
 * @typedef {v.InferOutput<typeof Item>} Item what the list shows. Its value is stored apart.
 * @typedef {Item["kind"]} Kind
 * @typedef {{ item: Item, value: any }} Kept
 */

/** The last time that a `Date` can hold. */
const LATEST_TIME = 8.64e15;

/** A name or a time that makes no sense is no reason to lose the work. */
export const Item = v.object({
  id: v.string(),
  /** `groups` are from before `additions`, and become those. */
  kind: v.picklist(["table", "talk", "drawing", "code", "additions", "groups", "course"]),
  name: v.fallback(v.string(), ""),
  /** What it is found by: the id of some additions, or a student's name. */
  key: v.string(),
  changed: v.fallback(v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_TIME)), 0),
  /** Tells a tab whether another has written the item since it read it. */
  revision: v.string(),
});

const StoredAdditions = v.object({
  id: v.string(),
  name: v.string(),
  dataKey: v.string(),
  file: v.optional(v.object({ bytes: Count, stamp: v.string() })),
  roster: v.optional(v.object({ numbers: v.instance(Int32Array), ids: v.instance(Float64Array) })),
  groups: Groups,
  sentences: Sentences,
  maps: v.record(v.string(), v.unknown()),
});

const Texts = v.record(v.string(), v.string());
const VALUES = {
  drawing: v.array(v.object({ x: Finite, y: Finite, ink: v.picklist([0, 1, 2, 3, 4]) })),
  code: Texts,
  groups: Groups,
  course: v.object({
    name: v.string(),
    seed: v.string(),
    entries: v.array(v.object({ name: v.string(), answer: v.string(), isRight: v.boolean() })),
    code: Texts,
    passed: Texts,
  }),
};

/** Case and spacing don't make another student. @param {string} name */
export const studentKey = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, "");

/** With its files, so that it can be read again. @param {OwnData} own */
export const packKeptTable = (own) => ({ ...packTable(own), source: own.source });

/**
 * @param {any} value
 * @returns {OwnData}
 */
export const readKeptTable = (value) => ({
  ...readTable(value),
  source: migrateSource(value.source),
});

/**
 * @param {unknown} value
 * @returns {Additions}
 */
export function readAdditions(value) {
  const additions = v.parse(StoredAdditions, value);
  expect(additions.roster?.ids.length === additions.roster?.numbers.length, "damage.labels");
  return additions;
}

/**
 * A value from a file, as the browser keeps it.
 * @param {Kind} kind
 * @param {any} value
 * @param {string} name of the file
 */
export function checkedValue(kind, value, name) {
  if (kind === "additions") return readAdditions(value);
  if (kind === "table") {
    expect(v.is(v.array(v.instance(File)), value.source?.files ?? []), "damage.data");
    return packKeptTable(readKeptTable(value));
  }
  if (kind !== "talk") return v.parse(VALUES[kind], value);
  unpackTalk(value, name);
  return value;
}
