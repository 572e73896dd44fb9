import assert from "node:assert/strict";
import { test } from "node:test";
import { partsOnScreen } from "../../static/model/screens.js";
import { defaultsFor } from "../../static/model/settings.js";

const parts = (mode, settings = {}, now = {}) =>
  partsOnScreen(
    mode,
    { ...defaultsFor(settings.data ?? "blobs"), ...settings },
    { isPresented: false, hasEngine: true, ...now },
  );

test("an exercise has no regions, whatever controls it asks for, and presented too", () => {
  assert.ok(parts("page").includes("regions"));
  for (const isPresented of [false, true])
    assert.ok(!parts("exercise", {}, { isPresented }).includes("regions"));
});

test("a slide has the controls of the screen under it, and none of its workbench", () => {
  const slide = parts("page", { controls: ["run", "tools", "data"] }, { isPresented: true });
  assert.ok(slide.includes("run"));
  for (const part of ["perplexity", "menu", "tabs", "data"]) assert.ok(!slide.includes(part), part);
});

test("a bare recording has no part that would ask Python", () => {
  const played = parts("file", {}, { hasEngine: false });
  for (const part of ["engine", "layer", "scores"]) assert.ok(!played.includes(part), part);
  assert.ok(played.includes("run"));
});

test("the truth is beside a known shape on slides and in embeds, unless it is sent away", () => {
  const embed = { data: "unequal", controls: ["run", "caption"] };
  const has = (part, ...given) => parts(...given).includes(part);
  assert.ok(has("truth", "frame", embed) && has("premise", "frame", embed));
  assert.ok(has("truth", "page", { data: "unequal" }, { isPresented: true }));
  assert.ok(has("truth", "frame", { ...embed, data: "iris", beside: "data" }));
  assert.ok(!has("truth", "page", { data: "unequal" }));
  assert.ok(!has("truth", "exercise", embed, { isPresented: true }));
  for (const other of [{ beside: "none" }, { data: "iris" }, { data: "blobs" }, { look: "map" }])
    assert.ok(!has("truth", "frame", { ...embed, ...other }), JSON.stringify(other));
  for (const other of [{ caption: "Mine" }, { spread: 2 }, { shuffle: true }])
    assert.ok(!has("premise", "frame", { ...embed, ...other }), JSON.stringify(other));
});
