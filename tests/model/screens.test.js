import assert from "node:assert/strict";
import { test } from "node:test";
import { partsOnScreen } from "../../static/model/screens.js";
import { standardSettings } from "../../static/model/settings.js";

const parts = (mode, settings = {}, now = {}) =>
  partsOnScreen(
    mode,
    { ...standardSettings(), ...settings },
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
