/**
 * Version 1 of kept work had a copy of each kind for each visit, and showed only the newest.
 * Every copy becomes an item. Version 2 had groups as points of one table. They become additions.
 */
import { DATA_SETS } from "#catalogue";
import { say } from "../locales/say.js";
import { noAdditions, noAdditionsTo } from "../model/additions.js";
import { dataKey, gallerySettingsOf, matrixKey } from "../model/data-keys.js";
import { areEqual } from "../model/equal.js";
import { standardSettings, withValues } from "../model/settings.js";
import { checkedValue, packKeptTable, readKeptTable, studentKey } from "./kept-items.js";
import { FORMER_TABLE } from "./migrate-settings.js";

/** @import { Kept, Kind } from "./kept-items.js" */
/** @typedef {{ kind: Kind, name: string, key?: string, value: any }} Found */

/** A key was the kind, a time and a visit. */
export const FORMER_KEY = /^(table|code|scenes|groups|drawing|course) (\d+) \w+$/;

/** Spaces in such a name no longer change its numbers, unless they are word joiners. */
export const SPACE_IN_A_NAME =
  /(?<=[\u3040-\u9fff\uac00-\ud7a3])\s+(?=[\u3040-\u9fff\uac00-\ud7a3])/g;

/**
 * @param {string} key of some groups
 * @param {import("../model/recipe.js").OwnData[]} tables
 */
function groupsOf(key, tables) {
  const own = tables.find(({ points, features }) => matrixKey(points, features) === key);
  if (own) return { name: own.name, key: dataKey({ settings: standardSettings(), own }) };
  const [data, ...rest] = key.split(",");
  if (!DATA_SETS[data]) return { name: say("own.title"), key };
  const [points, dimensions, spread, data_seed] = rest.slice(-4).map(Number);
  const settings = withValues(standardSettings(), { data, points, dimensions, spread, data_seed });
  return { name: say(`data.${data}.title`), key: dataKey({ settings, own: null }) };
}

/**
 * One student for each seed. The code was shared, and goes to the last of them.
 * @param {{ seed: string, entries: any[], code: object, passed: object }} kept
 * @returns {Found[]}
 */
function studentsOf({ seed, entries, code, passed }) {
  /** @param {string} text */
  const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  const seeds = new Map(
    [...entries.map((entry) => entry.seed), seed].map((each) => [folded(each), each]),
  );
  return [...seeds].map(([plainSeed, name]) => ({
    kind: "course",
    name,
    key: studentKey(name),
    value: {
      name,
      seed: name.replace(SPACE_IN_A_NAME, "\u2060"),
      entries: entries
        .filter((entry) => folded(entry.seed) === plainSeed)
        .map(({ seed: _, ...entry }) => entry),
      ...(name === seed ? { code, passed } : { code: {}, passed: {} }),
    },
  }));
}

/** @param {any} stored */
function tableOf({ value }) {
  const source = value.source && { prepare: "none", ...value.source };
  return readKeptTable({ ...value, source, single: value.features instanceof Float32Array });
}

/**
 * @param {string} kind
 * @param {any} stored
 * @param {import("../model/recipe.js").OwnData[]} tables
 * @returns {Found[]}
 */
function itemsOf(kind, stored, tables) {
  const { value } = stored;
  if (kind === "course") return studentsOf(stored);
  if (kind === "table") {
    const own = tableOf(stored);
    return [{ kind, name: own.name, value: packKeptTable(own) }];
  }
  if (kind === "groups")
    return Object.entries(value).map(([key, groups]) => ({
      kind,
      ...groupsOf(key, tables),
      value: groups,
    }));
  if (kind === "scenes")
    return value.scenes.length ? [{ kind: "talk", name: say("work.kind.talk"), value }] : [];
  const own = /** @type {Kind} */ (kind);
  return Object.keys(value).length ? [{ kind: own, name: say(`work.kind.${kind}`), value }] : [];
}

/** @param {Kept} kept */
const contentOf = ({ item: { kind, key }, value }) => [
  kind,
  key,
  kind === "table" ? { ...value, source: undefined } : value,
];

/**
 * The items, with one of each set of equal copies. Two tabs that do this at once make the same.
 * @param {[string, any][]} copies each under its key
 * @returns {Kept[]}
 */
export function migrateKept(copies) {
  const newestFirst = copies
    .map(([key, stored]) => ({
      id: key,
      kind: key.split(" ")[0],
      changed: Number(key.split(" ")[1]),
      stored,
    }))
    .sort((a, b) => b.changed - a.changed);
  const tables = newestFirst
    .filter(({ kind }) => kind === "table")
    .map(({ stored }) => tableOf(stored));
  /** @type {Kept[]} */
  const kept = [];
  let hasTable = false;
  for (const { id, kind, changed, stored } of newestFirst) {
    itemsOf(kind, stored, tables).forEach(({ value, key = "", ...about }, k) => {
      const isLastTable = kind === "table" && !hasTable;
      hasTable ||= isLastTable;
      // Of a copy's several students, the last was the one at work.
      const item = {
        ...about,
        id: isLastTable ? FORMER_TABLE : `${id} ${k}`,
        key,
        changed: changed + k,
        revision: "",
      };
      if (!kept.some((other) => areEqual(contentOf(other), contentOf({ item, value }))))
        kept.push({ item, value });
    });
  }
  return kept;
}

/**
 * @param {Kept} kept some groups
 * @param {AsyncIterable<import("../model/recipe.js").OwnData> | import("../model/recipe.js").OwnData[]} tables
 * @returns {Promise<Kept>}
 */
export async function migrateGroups({ item, value }, tables) {
  const groups = checkedValue("groups", value, item.name);
  let table;
  for await (const own of gallerySettingsOf(item.key) ? [] : tables) {
    // Two files with the same features had one key. The groups were named after their own.
    if (dataKey({ own }) === item.key && (!table || item.name.startsWith(own.name))) table = own;
  }
  const additions = table ? noAdditionsTo(table) : noAdditions(item.name, item.key);
  return { item: { ...item, kind: "additions" }, value: { ...additions, id: item.key, groups } };
}
