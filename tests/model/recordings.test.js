import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { DATA_SETS } from "#catalogue";
import { openFiles } from "../../static/features/import/open-files.js";
import { scenesOf } from "../../static/features/scenes/scenes.js";
import { likeItemsOf, packResult, sweepOf } from "../../static/features/share/result.js";
import { runOnScreen } from "../../static/features/shared/run-on-screen.js";
import { fromFragment } from "../../static/formats/link.js";
import { readRecording } from "../../static/formats/recording-file.js";
import { parseScenes, writeScenes } from "../../static/formats/talk-file.js";
import { defaultsFor, lastStep } from "../../static/model/settings.js";
import { Lab } from "../../static/session/lab.js";
import { builtInPath, fetchBuiltIn } from "../../static/session/playback/recording-files.js";
import { snapshotOf } from "../../static/session/snapshot.js";
import { csv, openLab, realPython, served, step, until } from "./support.js";

const python = await realPython();
const built = (name) => fetchBuiltIn(builtInPath(defaultsFor(name), {}));
const pinned = (name) => readFileSync(new URL(`../fixtures/recordings/${name}`, import.meta.url));

/** A lab that has opened a link as an embed does, with no Python. */
async function embed(t, fragment) {
  const lab = new Lab(python, () => {});
  lab.setConnected(true);
  t.after(() => lab.setConnected(false));
  lab.set(fromFragment(fragment).settings, { opening: {}, quietly: true });
  await lab.settled();
  return lab;
}

test("a quiet opening of the site's own run takes its recording", async (t) => {
  const { recorded, live } = snapshotOf(await embed(t, "data=iris"));
  assert.deepEqual({ recorded, live }, { recorded: true, live: false });
});

test("every made-up set is a figure at the usual perplexities, with no Python", async (t) => {
  for (const [name, { is_real, shape }] of Object.entries(DATA_SETS)) {
    if (is_real) continue;
    for (const [asked, values] of [
      ["perplexity=5", [5]],
      ["compare=perplexity:2,10,30,50,100", [2, 10, 30, 50, Math.min(100, shape[0] - 2)]],
    ]) {
      const lab = await embed(t, `look=figure&data=${name}&${asked}`);
      const { used, step, data } = lab.state.frame.value;
      assert.deepEqual(
        [used.map(({ perplexity }) => perplexity), step, lab.state.python.value.state],
        [values, lastStep(defaultsFor(name)), "idle"],
      );
      assert.ok(data.input && lab.has("truth"), name);
    }
  }
  assert.equal((await embed(t, "look=figure&data=unequal&perplexity=33")).state.frame.value, null);
});

test("a figure's maps are those that Python makes, and Run makes them again", async (t) => {
  const lab = await embed(t, "look=figure&data=unequal&compare=perplexity:5,50");
  const shown = lab.state.frame.value.maps;
  lab.set({ speed: "max" });
  lab.run();
  const { maps } = await until(lab.state.frame, (now) => !now.recorded && now.step === 1000);
  for (const [i, { positions, loss }] of maps.entries()) {
    assert.equal(shown[i].loss, loss);
    assert.ok(worstPair(shown[i].positions, positions) < 2 / 4096);
  }
});

test("a slider with no Run opens on the finished map, and slides with no Python", async (t) => {
  const lab = await embed(t, "data=unequal&controls=perplexity");
  assert.equal(lab.state.frame.value.step, 1000);
  await lab.slide(6);
  const { frame, python } = lab.state;
  assert.deepEqual([frame.value.settings.perplexity, python.value.state], [5, "idle"]);
});

test("a scene holds the truth that it shows", async (t) => {
  const lab = await embed(t, "look=figure&data=unequal");
  const [{ frame }] = parseScenes(writeScenes([scenesOf(lab).capture()]), "");
  assert.ok(worstPair(frame.data.input.positions, lab.state.data.value.input.positions) < 1e-3);
});

const gap = (y, i, j) => Math.hypot(y[2 * i] - y[2 * j], y[2 * i + 1] - y[2 * j + 1]);
const sideOf = (y) =>
  Math.max(
    ...[0, 1]
      .map((axis) => y.filter((_, k) => k % 2 === axis))
      .map((xs) => Math.max(...xs) - Math.min(...xs)),
  );
/** The largest change in the distance between two points, as a share of the map's side. */
function worstPair(a, b) {
  const rows = Array.from({ length: Math.min(150, a.length / 2) }, (_, i) => i);
  return (
    Math.max(...rows.flatMap((i) => rows.map((j) => Math.abs(gap(a, i, j) - gap(b, i, j))))) /
    sideOf(b)
  );
}
const meanMiss = (a, b) =>
  Math.sqrt(a.reduce((sum, x, k) => sum + (x - b[k]) ** 2, 0) / a.length) / sideOf(b);

/** As the camera shows it, whatever its size and place. */
function fitted(y) {
  const side = sideOf(y);
  const mean = [0, 1].map(
    (axis) => y.reduce((sum, x, k) => sum + (k % 2 === axis ? x : 0), 0) / (y.length / 2),
  );
  return y.map((x, k) => (x - mean[k % 2]) / side);
}

test("every gallery set is recorded at its defaults, with a sweep", async () => {
  for (const name of Object.keys(DATA_SETS)) {
    const { frames, sweep } = await built(name);
    assert.equal(frames.length, lastStep(defaultsFor(name)) + 1, name);
    assert.ok(sweep.length >= 7, name);
    assert.equal(!!frames[0].data.pictures, DATA_SETS[name].drawn_as === "pictures");
  }
});

for (const name of ["blobs", "iris", "words"]) {
  test(`each result of ${name} is the fresh run, turned to match the result before it`, async (t) => {
    const { frames, sweep } = await built(name);
    const results = [frames.at(-1), ...sweep].sort(
      (a, b) => a.settings.perplexity - b.settings.perplexity,
    );
    for (const [i, { settings, maps, step: end }] of results.entries()) {
      const fresh = snapshotOf(
        await openLab(t, python, `v=2&data=${name}&perplexity=${settings.perplexity}&step=${end}`),
      );
      assert.equal(maps[0].loss, fresh.kl);
      assert.ok(worstPair(maps[0].positions, fresh.positions) < 2 / 4096);
      // No turn or flip brings two maps closer just when AᵀB is symmetric, and not negative.
      const a = maps[0].positions;
      const b = (results[i - 1] ?? results[1]).maps[0].positions;
      const m = (p, q) => a.reduce((sum, _, k) => (k % 2 ? sum : sum + a[k + p] * b[k + q]), 0);
      assert.ok(Math.abs(m(0, 1) - m(1, 0)) < 1e-2 * (m(0, 0) + m(1, 1)));
      assert.ok(m(0, 0) * m(1, 1) - m(0, 1) * m(1, 0) >= 0);
    }
  });
}

for (const [name, most] of [
  ["blobs", 0.003],
  ["digits", 0.03],
]) {
  test(`key frames of ${name} stay near the run, and its ends are exact`, async (t) => {
    const { frames } = await built(name);
    const lab = await openLab(t, python, `v=2&data=${name}&step=${frames.at(-1).step}`);
    const live = lab.state.history.value.frames;
    assert.equal(live.length, frames.length);
    const misses = live.map(({ maps }, i) =>
      meanMiss(fitted(frames[i].maps[0].positions), fitted(maps[0].positions)),
    );
    assert.ok(Math.max(...misses) < most, String(Math.max(...misses)));
    const typical = misses.toSorted((a, b) => a - b)[misses.length >> 1];
    assert.ok(typical < most / 4, String(typical));
    for (const end of [0, -1])
      assert.deepEqual(frames.at(end).maps[0].positions, live.at(end).maps[0].positions);
  });
}

test("a script's steps and a link's step are exact, where a reader's are key frames", async (t) => {
  const exact = await step(await openLab(t, python, "v=2&data=iris"), 37);
  const lab = await embed(t, "v=2&data=iris");
  assert.notDeepEqual((await step(lab, 30)).positions, exact.positions);
  assert.equal(lab.state.python.value.state, "idle");
  lab.step(7, true);
  await lab.settled();
  assert.deepEqual(snapshotOf(lab).positions, exact.positions);

  assert.equal((await embed(t, "v=2&data=iris&step=37")).state.frame.value, null);
});

test("the slider goes through the sweep, and Python goes on from the map on screen", async (t) => {
  const lab = await embed(t, "v=2&data=iris");
  await lab.slide(47);
  const result = snapshotOf(lab);
  assert.deepEqual(
    [result.settings.perplexity, result.step, result.recorded, result.live],
    [50, 500, true, false],
  );
  const next = await step(lab, 1);
  assert.deepEqual([next.step, next.recorded], [501, false]);
  assert.ok(meanMiss(next.positions, result.positions) < 0.002);
  await lab.slide(47);
  await lab.settled();
  assert.equal(lab.state.frame.value.settings.perplexity, 47);
});

test("before Python is live, Reset shows a start with the slider's settings", async (t) => {
  const lab = await embed(t, "v=2");
  await lab.slide(50);
  lab.reset();
  const { step, settings, maps } = lab.state.frame.value;
  assert.deepEqual([step, settings.perplexity, maps[0].loss], [0, 50, null]);
  await lab.settled();
  assert.deepEqual(lab.state.frame.value.maps[0].positions, maps[0].positions);
});

test("a slider that is moved before the recording has come still needs no Python", async (t) => {
  const lab = new Lab(python, () => {});
  lab.setConnected(true);
  t.after(() => lab.setConnected(false));
  lab.set({ data: "iris" }, { opening: {}, quietly: true });
  await Promise.all([lab.slide(70), lab.slide(6)]);
  assert.deepEqual(
    [lab.state.frame.value.settings.perplexity, lab.state.python.value.state],
    [5, "idle"],
  );
});

async function publish(lab, choices = {}) {
  const run = await runOnScreen(lab, {});
  const file = await packResult(lab, run, {
    sweep: await sweepOf(lab, run, {}),
    isLive: false,
    columns: ["kind"],
    ...choices,
  });
  served.set("result.tsne", file);
  return gunzipSync(await file.arrayBuffer())
    .toString("latin1")
    .split("\n")[0];
}

async function ownRun(t) {
  const lab = await openLab(t, python, "v=2");
  lab.readTable({ files: [csv(40, "secret name.csv")] });
  await lab.settled();
  await step(lab, 300);
  return lab;
}

test("an own run is published without its features, unless it is live", async (t) => {
  const lab = await ownRun(t);
  const made = snapshotOf(lab);
  const text = await publish(lab);
  assert.doesNotMatch(text, /secret|38\.5|"corner"|"a"/);
  const playbackOnly = await embed(t, "v=2&recording=result.tsne");
  assert.deepEqual(
    [snapshotOf(playbackOnly).positions, snapshotOf(playbackOnly).labels],
    [made.positions, made.labels],
  );
  await assert.rejects(step(playbackOnly, 1), /only a recording/);
  await playbackOnly.slide(9);
  playbackOnly.reset();
  await playbackOnly.settled();
  assert.deepEqual(
    [snapshotOf(playbackOnly).step, snapshotOf(playbackOnly).settings.perplexity],
    [300, 30], // The steps before it could give the features away.
  );
  assert.equal(playbackOnly.state.python.value.state, "idle");

  assert.doesNotMatch(await publish(lab, { columns: [] }), /kind|k1/);
  assert.match(await publish(lab, { isLive: true }), /38\.5/);
  const live = await embed(t, "v=2&recording=result.tsne");
  assert.deepEqual((await step(live, 5)).positions, (await step(lab, 5)).positions);
});

test("the lists of like items are row numbers, which a file with no features gives back", async (t) => {
  const lab = await ownRun(t);
  const run = await runOnScreen(lab, {});
  const before = JSON.parse(await publish(lab, { sweep: [] }));
  const choices = { sweep: [], alike: await likeItemsOf(lab, run, {}) };
  const { alike, ...others } = JSON.parse(await publish(lab, choices));
  assert.deepEqual(others, before);
  const { features, points, dimensions } = lab.state.data.value;
  const rowOf = (i) => [...features.subarray(i * dimensions, (i + 1) * dimensions)];
  const gap = (i, j) => Math.hypot(...rowOf(i).map((x, axis) => x - rowOf(j)[axis]));
  const rows = [...Array(points).keys()];
  assert.equal(alike.length, 5 * points);
  for (const i of rows) {
    const gaps = rows.map((j) => gap(i, j)).sort((a, b) => a - b);
    for (const [k, j] of alike.slice(5 * i, 5 * i + 5).entries())
      assert.ok(rows.includes(j) && j !== i && Math.abs(gap(i, j) - gaps[k + 1]) < 1e-5);
  }
  const reader = await embed(t, "v=2&recording=result.tsne");
  assert.deepEqual([...reader.state.data.value.alike], alike);

  await publish(lab, { sweep: [], alike: choices.alike.with(0, points) });
  await assert.rejects(readRecording(served.get("result.tsne"), "a"), /damaged/);
});

test("a comparison that was morphed replays with the settings that each step had", async (t) => {
  const lab = await openLab(
    t,
    python,
    "v=2&data=iris&compare=seed:1,2&init=random&baseline=true&dims=3&step=120",
  );
  lab.set({ perplexity: 8 });
  await until(lab.state.running, (isRunning) => !isRunning);
  await publish(lab);
  const reader = await embed(t, "v=2&recording=result.tsne&speed=max");
  assert.deepEqual(
    snapshotOf(reader).maps.map((map) => map.positions),
    snapshotOf(lab).maps.map((map) => map.positions),
  );
  const seen = new Set();
  reader.run();
  t.after(reader.state.frame.subscribe(({ origin }) => seen.add(origin)));
  await until(reader.state.running, (isRunning) => !isRunning);
  assert.deepEqual([...seen], ["", "morph"]);
  reader.seek(119);
  assert.equal(reader.state.settings.value.perplexity, 30);
  assert.equal(reader.state.python.value.state, "idle");
});

test("version 1 recordings open as they did", async () => {
  for (const [name, expected] of Object.entries(JSON.parse(pinned("contents.json")))) {
    const { frames, sweep } = await readRecording(new Blob([pinned(name)]), name);
    const firstPoints = [frames[0], frames[77], frames.at(-1), ...sweep].map(({ step, maps }) => [
      step,
      ...maps.at(-1).positions.slice(0, 2),
    ]);
    assert.deepEqual(
      { labels: frames[0].data.columns[0].values.slice(0, 3), firstPoints },
      expected,
    );
  }
});

test("a damaged recording is refused by its fault, and the map stays", async (t) => {
  const lab = await openLab(t, python);
  const good = pinned("own-v1.tsne");
  const bytes = gunzipSync(good);
  const split = bytes.indexOf(10);
  const altered = (change) => {
    const header = JSON.parse(bytes.subarray(0, split));
    change(header);
    return gzipSync(Buffer.concat([Buffer.from(JSON.stringify(header)), bytes.subarray(split)]));
  };
  const before = lab.state.frame.value;
  for (const [content, message] of [
    [good.subarray(0, good.length / 2), /cut short/],
    ["<html>Not found</html>", /not a recording/],
    [gzipSync(bytes.subarray(0, -9)), /damaged: the file has a fault in its number of maps/],
    [altered((header) => (header.version = 99)), /newer recording \(version 99\)/],
    [altered((header) => header.keys.reverse()), /its step/],
    [altered((header) => (header.keys[0].boxes = [["x"]])), /its map/],
    [altered((header) => (header.ladder[0].settings.perplexity = -1)), /perplexity must be/],
    [altered((header) => header.result.scenes[0].maps[0].positions.pop()), /its map/],
    [altered((header) => delete header.changes), /its step/],
  ])
    await assert.rejects(openFiles(lab, [new File([content], "run.tsne")]), message);
  assert.equal(lab.state.frame.value, before);
});
