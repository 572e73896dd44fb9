/** What the user adds stays with the rows of their file. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { signal } from "@preact/signals-core";
import { range } from "d3-array";
import { carryAdditions } from "../../static/features/map/carry-additions.js";
import { mapToCsv } from "../../static/formats/csv.js";
import { merged } from "../../static/model/additions.js";
import { rowIdsOf, tableId } from "../../static/model/ids.js";
import { placedSentence } from "../../static/model/sentences.js";
import { AdditionsInHand } from "../../static/session/additions.js";

const LINES = range(400).map((k) => `${k},${(k * k) % 97}`);
const NAMED = range(100, 269);
/** As a preparation that drops rows with a missing value would. It takes 26 of the named. */
const isComplete = (line) => !(Number.parseInt(line, 10) % 6 === 0 && line < "256" && line > "101");

let clock = 0;
const fileOf = (lines, name = "a.csv") => ({
  lines,
  file: new File([lines.join("\n")], name, { lastModified: ++clock }),
});

function tableOf({ lines, file }, keeps = () => true) {
  const seen = new Map();
  const ids = lines.map((line) => {
    seen.set(line, (seen.get(line) ?? 0) + 1);
    return createHash("sha256")
      .update(`${line} ${seen.get(line)}`)
      .digest()
      .readUIntLE(0, 6);
  });
  const rows = range(lines.length).filter((row) => keeps(lines[row]));
  return {
    name: file.name,
    points: rows.length,
    features: Float64Array.from(rows.flatMap((row) => lines[row].split(",").map(Number))),
    columns: [],
    sourceRows: Int32Array.from(rows),
    rowIds: Float64Array.from(rows, (row) => ids[row]),
    source: { files: [file] },
    lines: rows.map((row) => lines[row]),
  };
}

function visit() {
  const frame = signal(null);
  const additions = new AdditionsInHand(frame);
  return {
    additions,
    /** Gives what the page says of it. */
    show(own) {
      frame.value = { own, data: own, settings: {} };
      return additions.current.value ? "" : carryAdditions({ additions }, own);
    },
    name(name, points) {
      additions.setGroups([...additions.groups.value, { name, rows: Int32Array.from(points) }]);
    },
    named: () =>
      Object.fromEntries(
        additions.groups.value.map(({ name, rows }) => [
          name,
          Array.from(rows, (point) => frame.value.own.lines[point]),
        ]),
      ),
  };
}

const MINE = NAMED.map((row) => LINES[row]);

function withGroup(file = fileOf(LINES)) {
  const page = visit();
  page.show(tableOf(file));
  page.name("Mine", NAMED);
  return page;
}

test("a group has all its rows again after a preparation that dropped some, though it was renamed there", () => {
  const file = fileOf(LINES);
  const page = withGroup(file);
  assert.equal(page.show(tableOf(file, isComplete)), "");
  assert.deepEqual(page.named(), { Mine: MINE.filter(isComplete) });
  assert.ok(page.named().Mine.length < 169);
  page.additions.setGroups([{ ...page.additions.groups.value[0], name: "Ours" }]);
  page.show(tableOf(fileOf(LINES, "copy.csv")));
  assert.deepEqual(page.named(), { Ours: MINE });
  assert.equal(page.additions.all.value.length, 1);
});

test("a group can have rows that the first table dropped", () => {
  const file = fileOf(LINES);
  const page = visit();
  page.show(tableOf(file, isComplete));
  page.name("First", [0]);
  page.show(tableOf(file));
  page.name("Second", [102, 103]);
  page.show(tableOf(file, isComplete));
  assert.deepEqual(page.named(), { First: [LINES[0]], Second: [LINES[103]] });
});

const CORRECTED = LINES.with(150, "150,0.5");
for (const [change, lines, expected, notice] of [
  ["a row at its top", ["-1,5", ...LINES], MINE, /carried over\.$/],
  ["a row inside the group", LINES.toSpliced(150, 0, "-1,5"), MINE, /carried over\.$/],
  ["a corrected row", CORRECTED, MINE.with(50, "150,0.5"), /carried over\.$/],
  ["both", ["-1,5", ...CORRECTED], MINE.with(50, "150,0.5"), /carried over\.$/],
  ["another order", LINES.toReversed(), MINE, /carried over\.$/],
  ["two rows fewer", LINES.toSpliced(150, 2), MINE.toSpliced(50, 2), /lacks: 2\.$/],
])
  test(`a file with ${change} gets a copy of the groups, and the page says so`, () => {
    const page = withGroup();
    assert.match(page.show(tableOf(fileOf(lines))), notice);
    assert.deepEqual(page.named(), { Mine: expected });
    page.additions.setGroups([]);
    page.show(tableOf(fileOf(LINES)));
    assert.deepEqual(page.named(), { Mine: MINE });
  });

test("rows that a later version's first table dropped are in the group when they come back", () => {
  const page = withGroup();
  const later = fileOf(["-1,5", ...LINES]);
  page.show(tableOf(later, isComplete));
  assert.equal(page.show(tableOf(later)), "");
  assert.deepEqual(page.named(), { Mine: MINE });
});

test("another file gets no groups, and under the same name the page says why", () => {
  const others = LINES.map((line) => `${line}1`);
  const page = withGroup();
  assert.equal(page.show(tableOf(fileOf(others, "b.csv"))), "");
  assert.match(page.show(tableOf(fileOf(others))), /not carried over/);
  assert.deepEqual(page.named(), {});
});

test("two yes/no surveys are not taken for one, though they have the same rows", () => {
  const survey = (step) =>
    range(400).map((k) => [...((k * step) % 16).toString(2).padStart(4, "0")].join());
  const page = withGroup(fileOf(survey(3)));
  assert.equal(page.show(tableOf(fileOf(survey(7), "b.csv"))), "");
  assert.deepEqual(page.named(), {});
});

test("groups of a table with no row ids reach another reading of its file, and the same rows from a script", () => {
  const file = fileOf(LINES);
  const page = visit();
  page.show({ ...tableOf(file), rowIds: undefined });
  page.name("Mine", NAMED);
  page.show(tableOf(file, isComplete));
  page.name("More", [0]);
  page.show(tableOf(file));
  assert.deepEqual(page.named(), { Mine: MINE, More: [LINES[0]] });

  const given = () => ({
    ...tableOf(fileOf(LINES.slice(9), "rows")),
    rowIds: undefined,
    source: undefined,
  });
  page.additions.all.value = [];
  page.show(given());
  page.name("Given", [1]);
  page.show(given());
  assert.deepEqual(page.named(), { Given: [LINES[10]] });
});

test("a folder with one more photo gets the groups", async () => {
  const folderOf = async (lines) => ({
    ...tableOf(fileOf(lines, "photos")),
    source: undefined,
    sourceRows: undefined,
    rowIds: await rowIdsOf(lines),
  });
  const page = visit();
  page.show(await folderOf(LINES));
  page.name("Mine", NAMED);
  assert.match(page.show(await folderOf(["-1,5", ...LINES])), /carried over\.$/);
  assert.deepEqual(page.named(), { Mine: MINE });
});

test("two tabs' groups are merged, unless both have named the same rows", () => {
  const [base] = withGroup().additions.all.value;
  const naming = (name, row) => ({
    ...base,
    groups: [...base.groups, { name, rows: Int32Array.of(row) }],
  });
  const names = ({ groups }) => groups.map(({ name }) => name);
  assert.deepEqual(names(merged(base, naming("A", 1), naming("A", 2))), ["Mine", "A", "A (2)"]);
  assert.deepEqual(names(merged(base, naming("A", 1), { ...base, groups: [] })), ["A"]);
  assert.equal(merged(base, naming("A", 1), naming("B", 1)), undefined);
});

test("equal tables have ids of their own", () => {
  const own = tableOf(fileOf(LINES));
  assert.equal(tableId(own).value, tableId(own).value);
  assert.notEqual(tableId(own).value, tableId({ ...own }).value);
});

test("a typed sentence is exported where it was placed", async () => {
  const positions = Float32Array.of(0, 0, 8, 2, -3, 5);
  const sentences = [placedSentence("Typed", { position: [7, 1.5], nearest: [1, 0] }, positions)];
  const frame = { maps: [{ positions }], settings: { dims: 2 }, data: { points: 3 } };
  const columns = [{ name: "text", role: "text", values: ["a", "b", "c"] }];
  const lines = (await mapToCsv(frame, 0, columns, { sentences }).text()).trim().split("\n");
  assert.deepEqual(lines.slice(3), ["-3,5,c,3", "7,1.5,Typed,"]);
});
