import assert from "node:assert/strict";
import { test } from "node:test";
import { DATA_SETS, LINK_VERSION } from "#catalogue";
import { changesFromAttribute } from "../../static/formats/attributes.js";
import {
  EMBED_CONTROLS,
  fromFragment,
  linkEntries,
  toFragment,
} from "../../static/formats/link.js";
import { applyChanges, pick, standardSettings } from "../../static/model/settings.js";
import { fixture, openLab, realPython, step } from "./support.js";

const engines = await realPython();
const VERSIONS = [1, 2];
const runsOf = (version) => JSON.parse(fixture(`v${version}/runs.json`));

const RETIRED = ["v", "tree", "pca_solver", "standardize"];

/** `missing` bears only on a table at an address, where an old link keeps its old value. */
const DROPPED = [...RETIRED, "missing"];

test("an old link to a table gets the features that it had", () => {
  const ofTable = (v) => pick(fromFragment(`v=${v}&src=a.csv`).settings, ["prepare", "missing"]);
  for (const v of VERSIONS) assert.deepEqual(ofTable(v), { prepare: "none", missing: "keep" });
  assert.deepEqual(ofTable(LINK_VERSION), { prepare: "auto", missing: "auto" });
  const readingOf = (more) => JSON.parse(fromFragment(`v=2&src=a.csv&${more}`).settings.reading);
  assert.deepEqual(readingOf("standardize"), { standardize: true });
  assert.deepEqual(readingOf('standardize=1&reading={"header":false}'), {
    standardize: true,
    header: false,
  });
});

test("an embed that was published before `beside` keeps its layout, and a bookmark doesn't", () => {
  const beside = (fragment, base) => fromFragment(fragment, base).settings.beside;
  const embed = { controls: EMBED_CONTROLS };
  assert.equal(beside("v=3&data=unequal", embed), "none");
  assert.equal(beside(`v=${LINK_VERSION}&data=unequal`, embed), "auto");
  assert.equal(beside("v=3&data=unequal"), "auto");
  assert.equal(changesFromAttribute({ v: "3" }, "v", null).beside, "none");
  assert.equal(changesFromAttribute({}, "v", "3").beside, null);
});

for (const version of VERSIONS) {
  for (const { fragment, kl } of runsOf(version)) {
    test(`${fragment} opens with its settings, at its step, on as good a map`, async (t) => {
      const { settings, problems } = fromFragment(fragment);
      assert.deepEqual(problems, []);
      for (const [name, value] of new URLSearchParams(fragment))
        if (!RETIRED.includes(name)) assert.equal(String(settings[name]), value || "true", name);
      const { maps, step } = (await openLab(t, engines, fragment)).state.frame.value;
      assert.deepEqual([step, maps.length], [settings.step, kl.length]);
      // A release may change the arithmetic, and so the bits.
      for (const [map, { loss }] of maps.entries())
        assert.ok(Math.abs(loss - kl[map]) <= 0.1 * kl[map], `${loss} was ${kl[map]}`);
    });
  }
}

for (const version of [...VERSIONS, 4]) {
  test(`what a version ${version} link leaves out still means the same`, () => {
    const { "": all, ...byData } = JSON.parse(fixture(`v${version}/defaults.json`));
    for (const [data, own] of Object.entries(byData)) {
      const stored = { ...all, ...own, data };
      const names = Object.keys(stored).filter((name) => !DROPPED.includes(name));
      const { settings } = fromFragment(`v=${version}&data=${data}`, {}, true);
      assert.deepEqual(pick(settings, names), pick(stored, names));
    }
  });
}

test("an old link is written again in the newest version, with the same settings", () => {
  for (const { fragment } of runsOf(1)) {
    const { settings } = fromFragment(fragment);
    const again = toFragment(linkEntries(settings));
    assert.ok(again.startsWith(`#v=${LINK_VERSION}&`));
    assert.deepEqual(fromFragment(again), { settings, problems: [], table: "" });
  }
});

test("a link with no version is of the newest, and retired settings are dropped", () => {
  const newest = fromFragment(`v=${LINK_VERSION}&seed=3`);
  assert.deepEqual(fromFragment("seed=3"), newest);
  assert.deepEqual(fromFragment(`v=${LINK_VERSION}&seed=3&tree=single&pca_solver=columns`), newest);
  assert.equal(fromFragment("v=1&seed=3").settings.exaggeration, 4);
});

test("an element of version 1 has that version's defaults, whatever the order of its attributes", () => {
  const settingsAfter = (...changes) => {
    const attributes = {};
    let settings = standardSettings();
    for (const [name, value] of changes) {
      const oldValue = attributes[name] ?? null;
      if (value === null) delete attributes[name];
      else attributes[name] = value;
      const applied = applyChanges(settings, changesFromAttribute(attributes, name, oldValue));
      assert.deepEqual(applied.problems, []);
      settings = applied.settings;
    }
    return settings;
  };
  const asEmbed = (fragment) =>
    fromFragment(fragment, pick(standardSettings(), ["controls"])).settings;
  const old = ["v", "1"];
  const digits = ["data", "digits"];
  for (const [changes, fragment] of [
    [[old], "v=1"],
    [[old, digits], "v=1&data=digits"],
    [[digits, old], "v=1&data=digits"],
    [[digits, old, ["data", null]], "v=1"],
    [[["exaggeration", "9"], old], "v=1&exaggeration=9"],
    [[old, ["exaggeration", "9"], ["exaggeration", null]], "v=1"],
    [[old, ["v", null]], ""],
  ])
    assert.deepEqual(settingsAfter(...changes), asEmbed(fragment), String(changes));
});

test("every gallery set descends at the newest defaults", async (t) => {
  for (const [data, { shape }] of Object.entries(DATA_SETS)) {
    const lab = await openLab(t, engines, `data=${data}`);
    const start = await step(lab, 0);
    const end = await step(lab, start.settings.exaggeration_steps + 60);
    assert.ok(end.points === shape[0] && end.kl < start.kl, data);
  }
});

for (const [fragment, problem] of [
  ["perplexity=lots", "perplexity must be a number"],
  ["colour=red&__proto__=1", "There is no setting “colour”"],
  ["v=9", "this page knows formats up to"],
  ["data=own", "links don't carry"],
  ["edits=import os", "There is no setting “edits”"],
  [
    "compare=perplexity:2,abc",
    "compare must be a list of values that are each a number from 1 to 100,000, not “abc”",
  ],
]) {
  test(`${fragment} falls back, and says so`, () => {
    const { settings, problems } = fromFragment(`${fragment}&seed=4`);
    assert.ok(problems[0].includes(problem), problems[0]);
    assert.deepEqual(pick(settings, ["data", "perplexity", "compare", "seed"]), {
      data: "blobs",
      perplexity: 15,
      compare: "",
      seed: 4,
    });
  });
}
