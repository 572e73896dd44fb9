import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { DATA_SETS } from "#catalogue";
import { fromFragment, linkEntries, toFragment } from "../../static/formats/link.js";
import { defaultsFor, NEWEST_VERSION, pick } from "../../static/model/settings.js";
import { fixture, openLab, realPython, step } from "./support.js";

const engines = await realPython();
const VERSIONS = [1, 2];
const runsOf = (version) => JSON.parse(fixture(`v${version}/runs.json`));

for (const version of VERSIONS) {
  for (const { fragment, kl, sha256 } of runsOf(version)) {
    test(`${fragment} gives the bits that it gave in version ${version}`, async (t) => {
      const { maps } = (await openLab(t, engines, fragment)).state.frame.value;
      const hash = createHash("sha256");
      for (const { positions } of maps) hash.update(positions);
      assert.deepEqual([maps.map((map) => map.kl), hash.digest("hex")], [kl, sha256]);
    });
  }

  test(`what a version ${version} link leaves out still means the same`, () => {
    const { "": all, ...byData } = JSON.parse(fixture(`v${version}/defaults.json`));
    for (const [data, own] of Object.entries(byData)) {
      const frozen = { ...all, ...own, data };
      assert.deepEqual(pick(defaultsFor(data, version), Object.keys(frozen)), frozen);
    }
  });
}

test("an old link is written again in the newest version, with the same settings", () => {
  for (const { fragment } of runsOf(1)) {
    const { settings } = fromFragment(fragment);
    assert.equal(settings.v, 1);
    const again = fromFragment(toFragment(linkEntries(settings)));
    assert.deepEqual(again, { settings: { ...settings, v: NEWEST_VERSION }, problems: [] });
  }
  assert.equal(fromFragment("").settings.v, NEWEST_VERSION);
});

test("every gallery set descends at the newest defaults", async (t) => {
  for (const [data, { shape }] of Object.entries(DATA_SETS)) {
    const lab = await openLab(t, engines, `v=${NEWEST_VERSION}&data=${data}`);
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
