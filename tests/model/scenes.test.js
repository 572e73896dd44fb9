import assert from "node:assert/strict";
import { test } from "node:test";
import {
  packScenes,
  parseScenes,
  unpackScenes,
  writeScenes,
} from "../../static/formats/scene-file.js";
import { fixture } from "./support.js";

const RETIRED = ["tree", "pca_solver"];
const VERSION_1 = fixture("v1/scenes.json");

test("a version 1 file is migrated whole, and is the same after it is written and read again", () => {
  const scenes = parseScenes(VERSION_1, "old.json");
  for (const [i, saved] of JSON.parse(VERSION_1).scenes.entries()) {
    const { caption, camera, point, frame } = scenes[i];
    assert.deepEqual(
      [caption, camera, point, frame.step],
      [saved.caption, saved.camera, -1, saved.step],
    );
    assert.deepEqual(frame.settings, {
      ...frame.settings,
      ...saved.settings,
      align: false,
      missing: "auto",
    });
    assert.deepEqual(
      frame.maps,
      saved.maps.map(({ positions, kl }) => ({
        positions: Float32Array.from(positions),
        loss: kl,
      })),
    );
    assert.deepEqual([frame.unrunCode ?? {}, frame.edits], [saved.code, {}]);
  }
  assert.deepEqual(parseScenes(writeScenes(scenes), "new.json"), scenes);
  const kept = unpackScenes(structuredClone(packScenes(scenes)), "kept");
  assert.equal(writeScenes(kept), writeScenes(scenes));
});

test("a version 2 file opens whole", () => {
  const text = fixture("v2/scenes.json");
  const [compared, own] = parseScenes(text, "talk.json");
  assert.deepEqual(own.groups, [{ name: "Mine", rows: Int32Array.of(0, 2, 5) }]);
  const migrated = [...RETIRED, "version", "v", "missing", "units"];
  const { features, units } = JSON.parse(text).tables[0];
  assert.equal(own.frame.own.fileValues[1], units.means[1] + features[1] * units.spreads[1]);
  const holds = (now, saved) =>
    saved && typeof saved === "object"
      ? Object.keys(saved).every((key) => migrated.includes(key) || holds(now?.[key], saved[key]))
      : now === saved;
  assert.ok(holds(JSON.parse(writeScenes([compared, own])), JSON.parse(text)));
});

function changed(path, value) {
  const file = JSON.parse(VERSION_1);
  path.slice(0, -1).reduce((part, key) => part[key], file)[path.at(-1)] = value;
  return JSON.stringify(file);
}

for (const [text, message] of [
  [VERSION_1.slice(0, 900), /damaged or cut short/],
  ["[1, 2]", /not a scene file/],
  [changed(["version"], 99), /newer scene file \(version 99\)/],
  [changed(["scenes", 1, "maps", 0, "positions"], [1, 2]), /scene 2 has a fault in its map/],
  [changed(["scenes", 2, "settings", "perplexity"], -1), /scene 3 .* perplexity must be/],
  [changed(["scenes", 0, "camera"], null), /scene 1 has a fault in its camera/],
  [changed(["tables", 0], null), /damaged/],
  [changed(["tables", 0, "units"], { means: { length: 1e8 }, spreads: [] }), /fault in its data/],
  [changed(["scenes", 0, "maps", 0, "positions", 3], 1e300), /scene 1 has a fault in its map/],
]) {
  test(`a bad file is explained: ${message}`, () =>
    assert.throws(() => parseScenes(text, "talk.json"), message));
}
