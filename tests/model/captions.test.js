/** Captions and pictures are of the chosen map as it is now, whatever was done before. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { randomInt, randomLcg, randomNormal } from "d3-random";
import { shaken } from "../../static/features/break-it/shaking.js";
import { footing } from "../../static/features/figure/footing.js";
import { whatIsShown } from "../../static/features/map/caption.js";
import { holdSlider, lastSlide } from "../../static/features/shared/listening.js";
import { islandCount } from "../../static/model/map-measures.js";
import { openLab, realPython, until } from "./support.js";

const engines = await realPython();
const KERNEL = "def kernel(d2, a):\n    return 1 / (2 + d2)";
const REACH = { tsne: "perplexity", umap: "n_neighbors" };

/** 45 rows in layers of 4 and 5 features. Only the second tells the classes, and some rows have none. */
function layeredTable() {
  const normal = randomNormal.source(randomLcg(1))();
  const kinds = Array.from({ length: 45 }, (_, i) => i % 3);
  const rowOf = (kind) => Array.from({ length: 9 }, (_, j) => normal() + 9 * (j === 4 + kind));
  const values = kinds.map((kind, i) => (i < 6 ? "" : "abc"[kind]));
  return {
    name: "layers",
    points: 45,
    features: Float64Array.from(kinds.flatMap(rowOf)),
    columns: [{ name: "kind", role: "class", isPublic: true, values }],
    layers: [
      { name: "early", width: 4 },
      { name: "late", width: 5 },
    ],
  };
}

async function rest(lab) {
  await lab.settled();
  await until(lab.state.running, (isRunning) => !isRunning);
}

/** Moves a slider, lets go, and waits until its links have gone. */
async function slide(t, lab, name, value) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  holdSlider(lab, name);
  t.mock.timers.runAll();
  t.mock.timers.reset();
  lab.set({ [name]: value });
  await rest(lab);
}

/** The percentage of each named point's 10 nearest named points that have its name. */
function ownShare(positions, labels) {
  const rows = [...labels.keys()].filter((i) => labels[i]);
  const apart = (i, j) =>
    Math.hypot(positions[2 * i] - positions[2 * j], positions[2 * i + 1] - positions[2 * j + 1]);
  const same = rows.flatMap((i) =>
    rows
      .toSorted((a, b) => apart(i, a) - apart(i, b))
      .slice(1, 11)
      .filter((j) => labels[j] === labels[i]),
  );
  return Math.round((10 * same.length) / rows.length);
}

/** Each phrase that has numbers, with what they must be. `last` is the slider's last move. */
function truths(frame, map, algorithm, last) {
  const { settings, data, maps } = frame;
  const width = data.layers?.[settings.layer - 1].width ?? data.dimensions;
  const name = REACH[algorithm];
  const islands = (of) => islandCount(of.maps[map].positions, 2);
  const same = ["data", "layer", "compare"];
  const heard = () => {
    assert.equal(last.name, name);
    for (const key of same) assert.equal(last.from.settings[key], settings[key]);
    assert.notEqual(frame.origin, "");
    return [settings[name] - (algorithm === "umap")];
  };
  const had = () => [last.from.settings[name], islands(last.from)];
  const asBefore = () => {
    assert.equal(had()[1], islands(frame));
    return [had()[0]];
  };
  return [
    [/(\d+) points from (\d+) dimensions/, () => [data.points, width]],
    [/(\d+) numbers for each point/, () => [width]],
    [/about (\d+) neighbour/, heard],
    [/With \w+ (\d+) it had (\d+)/, had],
    [/as it (?:had|was) with \w+ (\d+)/, asBefore],
    [/(\d+) islands/, () => [islands(frame)]],
    [/(one) piece/, () => [islands(frame) === 1 && "one"]],
    [/(\d+)% of each point's 10/, () => [ownShare(maps[map].positions, data.columns[0].values)]],
    [/(fallen to 0)/, () => [algorithm === "umap" && "fallen to 0"]],
    [/(1 is best)/, () => [maps.length > 1 && "1 is best"]],
  ];
}

test("after any moves, every number in the caption is of the chosen map", async (t) => {
  const random = randomLcg(7);
  const pick = (items) => items[randomInt.source(random)(items.length)()];
  const lab = await openLab(t, engines, "points=48&speed=max&steps=200&n_epochs=150&step=200");
  const { state, view } = lab;
  const table = layeredTable();
  const quick = { speed: "max", steps: 200 };
  let last = null;
  async function slider() {
    const { algorithm, compare } = state.settings.value;
    const name = REACH[compare ? pick(["tsne", "umap"]) : algorithm];
    last = { name, from: state.frame.value };
    await slide(t, lab, name, pick([3, 6, 10, 14, 25, 40]));
  }
  const moves = {
    slider,
    again: slider,
    async sliderThenLayer() {
      await slider();
      moves.layer();
    },
    layer: () => state.data.value.layers && lab.set({ layer: 3 - state.settings.value.layer }),
    choose() {
      view.chosenMap.value = pick([0, 1, 1, 2]);
    },
    compare: () => lab.setAndRun({ compare: pick(["", "algorithm:tsne,umap"]) }),
    method: () => lab.setAndRun({ algorithm: pick(["tsne", "umap"]) }),
    data() {
      if (pick([true, false])) lab.useTable(table, quick);
      else lab.set({ data: pick(["blobs", "two_clusters"]), points: 48, ...quick });
      lab.run();
    },
    edit: () => lab.applyEdits(pick([{}, {}, { kernel: KERNEL }])),
    reset() {
      lab.reset();
      if (pick([true, false])) lab.run();
    },
  };
  const met = new Set();
  const done = [];
  while (done.length < 120) {
    done.push(pick(Object.keys(moves)));
    await moves[done.at(-1)]();
    await rest(lab);
    const frame = state.frame.value;
    const { settings, data } = frame;
    const map = Math.min(view.chosenMap.value, frame.maps.length - 1);
    const algorithm = settings.compare ? ["tsne", "umap", "pca"][map] : settings.algorithm;
    const caption = whatIsShown(lab);
    const about = `${done.slice(-6)}: ${caption}`;
    assert.equal(/edited/.test(caption), algorithm === "tsne" && "kernel" in frame.edits, about);
    let unread = caption;
    for (const [pattern, truth] of truths(frame, map, algorithm, last)) {
      const found = unread.match(pattern);
      if (!found) continue;
      assert.deepEqual(found.slice(1), truth().map(String), about);
      unread = unread.replace(pattern, "");
      met.add(pattern.source);
    }
    assert.doesNotMatch(unread, /\d/, about);
    if (data.layers)
      assert.equal(data.input.corner[0][0], table.features[settings.layer === 1 ? 0 : 4], about);
  }
  assert.ok(met.size >= 8, `Only these were met: ${[...met].join("; ")}`);
});

/** Square patches of 25 points, a unit apart. */
const patches = (...corners) =>
  Float32Array.from(
    corners.flatMap(([x, y]) =>
      Array.from({ length: 25 }, (_, i) => [x + (i % 5), y + Math.floor(i / 5)]).flat(),
    ),
  );

test("islands are counted only where their gaps leave no doubt", () => {
  const pairs = (gap) => patches(...[0, 100, 200].flatMap((x) => [0, 4 + gap].map((y) => [x, y])));
  assert.deepEqual(
    [1, 5, 11, 40].map((gap) => islandCount(pairs(gap), 2)),
    [3, 3, null, 6],
  );
  const withStray = Float32Array.of(...pairs(1), 100, 90);
  assert.equal(islandCount(withStray, 2), 3);
  assert.equal(islandCount(pairs(1), 3), null);
});

test("groups within groups, dragged to 100 and back to 80, are three islands", async (t) => {
  const lab = await openLab(t, engines, "data=subgroups&speed=max&step=1000");
  await slide(t, lab, "perplexity", 100);
  assert.match(whatIsShown(lab), /about 100 neighbours.* 3 islands/);
  await slide(t, lab, "perplexity", 80);
  assert.match(whatIsShown(lab), /has 3 islands, as it had with Perplexity 100/);
});

test("beside t-SNE, UMAP has its own links, and a shake moves only the chosen map", async (t) => {
  const lab = await openLab(
    t,
    engines,
    "compare=algorithm:tsne,umap&align=false&speed=max&step=500",
  );
  holdSlider(lab, "n_neighbors", true);
  assert.deepEqual(
    [0, 1, 2].map((map) => !!lastSlide(lab, map)),
    [false, true, false],
  );
  const before = lab.state.frame.value.maps;
  lab.perturb(shaken);
  await rest(lab);
  const after = lab.state.frame.value.maps;
  assert.notDeepEqual(after[0].positions, before[0].positions);
  assert.deepEqual(after[1].positions, before[1].positions);
});

test("the chosen map outlasts its comparison, and shuffling doesn't outlast its data", async (t) => {
  const lab = await openLab(t, engines, "compare=perplexity:5,30&speed=max&steps=5");
  const shown = (name) => lab.state.frame.value.settings[name];
  lab.view.chosenMap.value = 1;
  lab.runChosen({ compare: "shuffle:false,true" });
  await rest(lab);
  lab.runChosen({});
  await rest(lab);
  assert.deepEqual([shown("perplexity"), shown("shuffle")], [30, true]);
  lab.set({ data: "circle" });
  await rest(lab);
  assert.equal(shown("shuffle"), false);
});

test("code that can't take a step leaves the map as it was", async (t) => {
  const lab = await openLab(t, engines, "step=500");
  const before = lab.state.frame.value;
  lab.applyEdits({ kernel: KERNEL, gradient: "def gradient(*given):\n    return 1 / 0" });
  await until(lab.state.editError, Boolean);
  assert.equal(lab.state.frame.value, before);
});

test("steps end with UMAP's last epoch", async (t) => {
  const lab = await openLab(t, engines, "algorithm=umap&n_epochs=30&step=28");
  lab.step(5);
  await lab.settled();
  assert.equal(lab.state.frame.value.step, 30);
});

test("each of a link's faults is told, however late it comes to light", async (t) => {
  const lab = await openLab(t, engines);
  lab.set({ perplexity: 5000, theme: "pink" });
  await lab.settled();
  assert.match(lab.state.notice.value.text, /pink.*capped at 78/);
});

test("a figure's line of settings names its layer, unless a film's gauge does", async (t) => {
  const lab = await openLab(t, engines, "speed=max&steps=10");
  lab.useTable(layeredTable(), { speed: "max", steps: 10 });
  await rest(lab);
  lab.set({ layer: 2 });
  await rest(lab);
  assert.match(footing(lab.state.frame.value), /^late · t-SNE · /);
  assert.match(footing(lab.state.frame.value, "layer"), /^t-SNE · /);
});
