import assert from "node:assert/strict";
import { test } from "node:test";
import { framesTo, slidesOf } from "../../static/features/scenes/clicks.js";
import {
  addClick,
  addScene,
  moveSceneUp,
  removeClick,
  removeScene,
  setSlides,
} from "../../static/features/scenes/editing.js";
import { scenesOf } from "../../static/features/scenes/scenes.js";
import { lastSlide } from "../../static/features/shared/listening.js";
import { packTalk, parseScenes, unpackTalk, writeScenes } from "../../static/formats/talk-file.js";
import { fixture, openLab, realPython, step, until } from "./support.js";

const python = await realPython();
const rest = (lab) => until(lab.state.running, (isRunning) => !isRunning);

const RETIRED = ["tree", "pca_solver", "standardize"];
const VERSION_1 = fixture("v1/scenes.json");

test("a version 1 file is migrated whole, and is the same after it is written and read again", () => {
  const scenes = parseScenes(VERSION_1, "old.json");
  for (const [i, saved] of JSON.parse(VERSION_1).scenes.entries()) {
    const { caption, camera, point, frame } = scenes[i];
    assert.deepEqual(
      [caption, camera, point, frame.step],
      [saved.caption, saved.camera, -1, saved.step],
    );
    const kept = Object.entries(saved.settings).filter(([name]) => !RETIRED.includes(name));
    assert.deepEqual(frame.settings, {
      ...frame.settings,
      ...Object.fromEntries(kept),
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
  const kept = unpackTalk(structuredClone(packTalk(scenes)), "kept");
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

/** One scene, with clicks that run the map, hide the labels and move the slider. */
async function authored(t) {
  const lab = await openLab(t, python, "speed=max&steps=100");
  await step(lab, 0);
  addScene(lab);
  await step(lab, 100);
  const run = lab.state.history.value.frames;
  addClick(lab);
  lab.set({ labels: false });
  addClick(lab);
  lab.set({ perplexity: 30 });
  await rest(lab);
  addClick(lab);
  return { lab, run, text: writeScenes(scenesOf(lab).list.value) };
}

test("a click gives one slide, whatever was pressed or done by hand before it", async (t) => {
  const { lab: author, text } = await authored(t);
  const saved = slidesOf(scenesOf(author).list.value[0]);
  const lab = await openLab(t, python);
  const scenes = scenesOf(lab);
  await scenes.open(new File([text], "talk.json"));
  let click = 0;
  for (const [k, direction] of [1, 1, 1, -1, -1, 1, 1, -1, -1, -1, 1].entries()) {
    if (k % 3 === 2) lab.set({ perplexity: 7, labels: k % 2 === 0 });
    if (k % 4 === 3) await step(lab, 5);
    assert.ok(scenes.turn(direction));
    click += direction;
    await rest(lab);
    assert.deepEqual(lab.state.frame.value.maps, saved[click].frame.maps);
    assert.deepEqual(lab.state.settings.value, saved[click].frame.settings);
  }
});

test("a click that moves the slider shows its links, unless it also brings the slider in", async (t) => {
  const { lab } = await authored(t);
  const scenes = scenesOf(lab);
  scenes.show(0, 3);
  assert.ok(lastSlide(lab, 0).isHeld);
  lab.set({ slide: "perplexity" });
  setSlides(lab, 0, scenes.slides.value.with(3, scenes.capture()));
  scenes.show(0, 3);
  assert.equal(lastSlide(lab, 0), null);
});

test("a click's way is near the run, and a click that moves nothing stores no map", async (t) => {
  const { run, text } = await authored(t);
  assert.deepEqual(JSON.parse(text).scenes[0].clicks[1], {
    caption: "",
    notes: "",
    settings: { labels: false },
  });
  const [scene] = parseScenes(text, "talk.json");
  assert.deepEqual(
    parseScenes(writeScenes([scene]), "again.json")[0].clicks[2].frame,
    scene.clicks[2].frame,
  );
  const frames = framesTo(scene.clicks[0]);
  assert.equal(frames.length, 100);
  for (const { step, maps } of frames) {
    const truth = run[step].maps[0].positions;
    const side = Math.max(...truth) - Math.min(...truth);
    const misses = truth.map((x, k) => Math.abs(x - maps[0].positions[k]));
    assert.ok(Math.max(...misses) < 0.03 * side, `step ${step}`);
  }
  const file = JSON.parse(text);
  file.scenes[0].clicks[0].way[1].maps[0].positions = "AAAA";
  assert.throws(
    () => parseScenes(JSON.stringify(file), "talk.json"),
    /scene 1 has a fault in its map/,
  );
});

test("two scenes of one map keep their own captions through every edit", async (t) => {
  const { lab } = await authored(t);
  const scenes = scenesOf(lab);
  removeClick(lab, 0, 1);
  assert.equal(scenes.slide.value.frame.settings.perplexity, 30);
  for (const caption of ["Question", "Answer"]) {
    addScene(lab);
    setSlides(lab, scenes.place.value, [{ ...scenes.slide.value, caption }]);
    assert.equal(scenes.caption.value, caption);
  }
  moveSceneUp(lab, 2);
  removeScene(lab, 0);
  assert.deepEqual([scenes.place.value, scenes.caption.value], [0, "Answer"]);
  scenes.turn(1);
  assert.equal(scenes.caption.value, "Question");
});

test("a scene with no clicks goes through its view's stages, and back from the last", async (t) => {
  const lab = await openLab(t, python, "panel=unroll&stage=2");
  await step(lab, 0);
  addScene(lab);
  lab.set({ panel: "" });
  addScene(lab);
  const stages = [];
  while (scenesOf(lab).turn(-1)) stages.push(lab.state.settings.value.stage);
  assert.deepEqual(stages, [4, 3, 2]);
});

test("UMAP keeps its shape beside a scene's t-SNE when the extra pull is moved", async (t) => {
  const author = await openLab(t, python, "data=iris&compare=algorithm:tsne,umap&speed=max");
  await step(author, 500);
  addScene(author);
  const lab = await openLab(t, python);
  await scenesOf(lab).open(new File([writeScenes(scenesOf(author).list.value)], "talk.json"));
  const before = lab.state.frame.value.maps;
  lab.set({ held_exaggeration: 4 });
  await rest(lab);
  const after = lab.state.frame.value.maps;
  assert.notDeepEqual(after[0].positions, before[0].positions);
  // It is still turned to lie as its neighbour does.
  const reach = ({ positions: y }, i) => Math.hypot(y[2 * i] - y[0], y[2 * i + 1] - y[1]);
  for (let i = 1; i < 150; i++)
    assert.ok(Math.abs(reach(after[1], i) - reach(before[1], i)) < 1e-4);
});
