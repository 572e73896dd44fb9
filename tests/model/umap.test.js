import assert from "node:assert/strict";
import { test } from "node:test";
import { shaken } from "../../static/features/break-it/shaking.js";
import { openFiles } from "../../static/features/import/open-files.js";
import { fileOf } from "../../static/features/scenes/editing.js";
import { scenesOf } from "../../static/features/scenes/scenes.js";
import { packResult, sweepOf } from "../../static/features/share/result.js";
import { runOnScreen } from "../../static/features/shared/run-on-screen.js";
import { linkEntries, toFragment } from "../../static/formats/link.js";
import { snapshotOf } from "../../static/session/snapshot.js";
import { csv, openLab, realPython, step, until } from "./support.js";

const python = await realPython();
const rest = (lab) => until(lab.state.running, (isRunning) => !isRunning);
const UMAP = "v=4&data=iris&algorithm=umap&speed=max";

test("a link, a rewind and a scene each give the same run of UMAP", async (t) => {
  const lab = await openLab(t, python, UMAP);
  assert.equal(toFragment(linkEntries(lab.state.shown.value)), `#${UMAP}`);
  assert.equal(lab.state.shown.value.init, "spectral");
  await step(lab, 123);
  const scene = new File([fileOf([scenesOf(lab).capture()])], "a.json");
  const end = await step(lab, 377);
  assert.deepEqual([end.kl, typeof end.loss], [null, "number"]);
  lab.seek(40);
  assert.deepEqual((await step(lab, 460)).positions, end.positions);
  const other = await openLab(t, python);
  await openFiles(other, [scene]);
  assert.deepEqual((await step(other, 377)).positions, end.positions);
});

test("the start goes back with the method, unless it was chosen", async (t) => {
  const lab = await openLab(t, python, UMAP);
  lab.set({ algorithm: null });
  assert.equal(lab.state.settings.value.init, "pca");
  lab.set({ init: "random" });
  lab.set({ algorithm: "umap" });
  assert.equal(lab.state.settings.value.init, "random");
});

for (const init of ["random", "pca", "spectral"]) {
  test(`compared methods set out from one ${init} start, with PCA beside them`, async (t) => {
    const { maps } = snapshotOf(
      await openLab(t, python, `v=2&data=iris&compare=algorithm:tsne,umap&init=${init}`),
    );
    const stretched = ({ positions }) => {
      const xs = positions.filter((_, k) => k % 2 === 0);
      return xs.map((x) => (x - Math.min(...xs)) / (Math.max(...xs) - Math.min(...xs)));
    };
    assert.equal(maps.length, 3);
    assert.ok(stretched(maps[0]).every((x, i) => Math.abs(x - stretched(maps[1])[i]) < 1e-5));
  });
}

test("each method's slider moves its own map alone", async (t) => {
  const lab = await openLab(
    t,
    python,
    "v=2&data=iris&compare=algorithm:tsne,umap&align=false&speed=max&step=500",
  );
  const before = snapshotOf(lab).maps;
  lab.set({ held_exaggeration: 8 });
  await rest(lab);
  const after = snapshotOf(lab).maps;
  assert.notDeepEqual(after[0].positions, before[0].positions);
  assert.deepEqual(after[1].positions, before[1].positions);
  lab.set({ min_dist: 0.8 });
  await rest(lab);
  assert.notDeepEqual(snapshotOf(lab).maps[1].positions, before[1].positions);
});

test("more neighbours than points are capped with a notice", async (t) => {
  const lab = await openLab(t, python, UMAP);
  lab.readTable({ files: [csv(5)] });
  await lab.settled();
  assert.ok((await step(lab, 500)).positions.every(Number.isFinite));
  assert.match(lab.state.notice.value.text, /Neighbours is capped at 4/);
});

test("a label of the user's own supervises, and goes with its table", async (t) => {
  const lab = await openLab(t, python, "v=2&speed=max");
  lab.readTable({ files: [csv(60)] });
  await lab.settled();
  const free = await step(lab, 400);
  lab.set({ supervise: "nothing" });
  await assert.rejects(lab.settled(), /no column/);
  lab.set({ supervise: "kind", supervision: 1 });
  await rest(lab);
  const alike = ({ positions: y, labels }) =>
    labels.filter((label, i) => {
      const gaps = labels.map((_, j) =>
        i === j ? 1e9 : Math.hypot(y[2 * i] - y[2 * j], y[2 * i + 1] - y[2 * j + 1]),
      );
      return labels[gaps.indexOf(Math.min(...gaps))] === label;
    }).length;
  assert.ok(alike(free) < 40 && alike(snapshotOf(lab)) === 60);
  lab.readTable({ files: [csv(30)] });
  await lab.settled();
  assert.equal(lab.state.shown.value.supervise, "");
});

test("a map that is shaken comes back to about its loss", async (t) => {
  for (const algorithm of ["tsne", "umap"]) {
    const lab = await openLab(t, python, `v=2&algorithm=${algorithm}&speed=max&step=500`);
    const { loss } = snapshotOf(lab);
    lab.perturb(shaken);
    await rest(lab);
    const mixed = lab.state.history.value.frames.find((frame) => frame.step === 500);
    assert.ok(mixed.maps[0].loss > 1.5 * loss);
    assert.ok(snapshotOf(lab).loss < 1.25 * loss);
  }
});

test("a recording of UMAP has a sweep of neighbours", async (t) => {
  const lab = await openLab(t, python, `${UMAP}&step=500`);
  const film = await runOnScreen(lab, {});
  const sweep = await sweepOf(lab, film, {});
  const file = await packResult(lab, film, { sweep, isLive: false, columns: [] });
  const reader = await openLab(t, python);
  await openFiles(reader, [new File([file], "a.tsne")]);
  assert.deepEqual(snapshotOf(reader).positions, snapshotOf(lab).positions);
  assert.deepEqual(
    sweep.map(({ settings }) => settings.n_neighbors),
    [10, 5, 2, 20, 30, 50, 75, 100],
  );
});
