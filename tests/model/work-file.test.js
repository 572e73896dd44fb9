/** The file of all work gives back what it was given. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { packKeptTable, readKeptTable } from "../../static/formats/kept-items.js";
import { migrateGroups } from "../../static/formats/migrate-kept.js";
import { readWorkFile, writeWorkFile } from "../../static/formats/work-file.js";
import { areOf } from "../../static/model/additions.js";
import { fixture } from "./support.js";

const FORMER = fixture("v3/work.json");

/** The items, with null for each that is damaged. */
async function readAll(...parts) {
  const entries = await readWorkFile(new File(parts, "work"));
  return Promise.all(entries.map((read) => read().catch(() => null)));
}

const itemOf = (id, kind) => ({ id, kind, name: id, key: "", changed: 5, revision: "r" });

test("a table takes its own bytes and little more, and comes back bit for bit with its file", async () => {
  const features = new Float32Array(600 * 768).map((_, k) => Math.sin(k));
  const file = new File(["a,b\n1,\n"], "한.csv", { type: "text/csv", lastModified: 77 });
  const fileValues = features.with(3, Number.NaN);
  const own = {
    name: "t",
    points: 600,
    features,
    fileValues,
    columns: [],
    source: { files: [file] },
  };
  const written = await writeWorkFile([{ item: itemOf("t", "table"), value: packKeptTable(own) }]);
  assert.ok(written.size < 2 * features.byteLength + 1000);
  const [{ item, value }] = await readAll(written);
  assert.deepEqual(item, itemOf("t", "table"));
  assert.deepEqual([value.features, value.fileValues], [features, fileValues]);
  const [back] = value.source.files;
  assert.deepEqual([back.name, back.lastModified, await back.text()], ["한.csv", 77, "a,b\n1,\n"]);
});

test("version 1 is read an item at a time, and its items go through version 2 unchanged", async () => {
  const { items } = JSON.parse(FORMER);
  const all = await readAll(FORMER);
  assert.deepEqual(
    all.map(({ item }) => item),
    items.map(({ value, ...item }) => item),
  );
  assert.deepEqual(all[0].value, items[0].value);
  const withoutFiles = ({ item, value }) => JSON.stringify([item, { ...value, source: 0 }]);
  const again = await readAll(await writeWorkFile(all));
  assert.deepEqual(again.map(withoutFiles), all.map(withoutFiles));
});

test("braces and quotes in a text don't end an item of version 1", async () => {
  const items = ["a", "b"].map((id) => ({ ...itemOf(id, "code"), value: { kernel: '}"}\\' } }));
  const text = JSON.stringify({ format: "tsne-lab-work", version: 1, items }, null, 1);
  assert.deepEqual(
    (await readAll(text)).map(({ value }) => value),
    [items[0].value, items[1].value],
  );
});

test("a file that breaks off loses only its last item, in either version", async () => {
  for (const file of [new Blob([FORMER]), await writeWorkFile(await readAll(FORMER))]) {
    const all = await readAll(file.slice(0, -50));
    assert.deepEqual(all.map(Boolean), [true, true, true, false]);
  }
});

test("an impossible time doesn't cost the item, and a newer file is refused", async () => {
  const item = { ...itemOf("c", "code"), changed: 1e18 };
  const [kept] = await readAll(await writeWorkFile([{ item, value: { kernel: "x" } }]));
  assert.deepEqual([kept.item.changed, kept.value], [0, { kernel: "x" }]);
  await assert.rejects(readAll('{"format":"tsne-lab-work","version":3}'), /newer/);
});

test("release 3's groups become the additions of their own file", async () => {
  const all = await readAll(FORMER);
  const ofKind = (kind) => all.filter(({ item }) => item.kind === kind);
  const tables = ofKind("table").map(({ value }) => readKeptTable(value));
  const { value } = await migrateGroups(ofKind("groups")[0], tables);
  assert.deepEqual(value.groups, [{ name: "Mine", rows: Int32Array.of(0, 2, 5) }]);
  assert.deepEqual(
    tables.filter((own) => areOf(value, own)).map(({ name }) => name),
    ["people.csv"],
  );
});
