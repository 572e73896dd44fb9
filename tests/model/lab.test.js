/** The model on the real engine, for what needs no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { say, speak } from "../../static/locales/say.js";
import { bytesOf, CAP_BYTES } from "../../static/model/history.js";
import { rowsToData } from "../../static/model/rows.js";
import { csv, openLab, realPython, served, step, until } from "./support.js";

const engines = await realPython();
const rows = (count) => rowsToData(Array.from({ length: count }, (_, i) => [i, (i * i) % 7]));

test("the history keeps under its cap, and every step of it can be reached", async (t) => {
  const lab = await openLab(t, engines, "points=300&compare=seed:1,2,3,4,5,6&dims=3&step=3000");
  const { frames, stride } = lab.state.history.value;
  assert.ok(stride === 2 && bytesOf(frames) <= CAP_BYTES);
  lab.seek(101);
  assert.equal(lab.state.frame.value.step, 100);
  assert.equal((await step(lab, 1)).step, 102);
});

for (const awaits of [0, 1, 2, 3, 4]) {
  const later = async () => {
    for (let i = 0; i < awaits; i++) await null;
  };

  test(`a setting that comes ${awaits} awaits into a replay is kept`, async (t) => {
    const lab = await openLab(t, engines, "perplexity=20&step=30");
    lab.seek(10);
    await new Promise(setImmediate);
    lab.step(5);
    await later();
    lab.set({ perplexity: 5 });
    await lab.settled();
    assert.equal(lab.state.frame.value.settings.perplexity, 5);
  });

  test(`Run, ${awaits} awaits into the end of a run, goes on`, async (t) => {
    const lab = await openLab(t, engines, "steps=30&speed=max");
    lab.run();
    await until(lab.state.frame, ({ step }) => step === 30);
    await later();
    lab.run();
    await until(lab.state.running, (isRunning) => !isRunning);
    assert.equal(lab.state.frame.value.step, 60);
  });
}

test("a capped perplexity is not kept for the next data", async (t) => {
  const lab = await openLab(t, engines, "perplexity=20");
  lab.useTable(rows(5));
  assert.equal((await step(lab, 0)).settings.perplexity, 3);
  assert.match(lab.state.notice.value.text, /capped at 3/);
  lab.useTable(rows(40));
  assert.equal((await step(lab, 0)).settings.perplexity, 20);
  assert.equal(lab.state.notice.value, null);
});

test("a table that can't be mapped leaves the last one in hand", async (t) => {
  const lab = await openLab(t, engines);
  lab.readTable({ files: [csv(30)] });
  const before = await step(lab, 5);
  lab.useTable(rowsToData([[1], [1], [1], [1]]));
  await assert.rejects(lab.settled(), /All rows are equal/);
  assert.deepEqual(await step(lab, 0), before);
  assert.equal(lab.state.table.value.name, "table.csv");
});

test("a run goes on with the rows that it began with, though its address has changed", async (t) => {
  served.set("/t.csv", await csv(30).text());
  const lab = await openLab(t, engines, "src=/t.csv&perplexity=5");
  const expected = (await step(lab, 20)).positions;
  lab.reset();
  await step(lab, 10);
  served.set("/t.csv", await csv(40).text());
  engines.shared.stop();
  engines.shared.boot();
  assert.deepEqual((await step(lab, 10)).positions, expected);
});

test("the engine's errors are said in the page's language, from their code and values", async (t) => {
  const lab = await openLab(t, engines);
  speak("de", {
    "data.too_few_points": "{points} Punkte sind zu wenig.",
    "count.rows": { one: "{count} Zeile", other: "{count} Zeilen" },
  });
  t.after(() => speak("en", {}));
  lab.useTable(rows(2));
  await assert.rejects(lab.settled(), { message: "2 Punkte sind zu wenig." });
  assert.deepEqual(
    [1, 2000].map((count) => say("count.rows", { count })),
    ["1 Zeile", "2.000 Zeilen"],
  );
  assert.equal(say("button.run"), "Run");
});

test("20,000 steps and 200 resets leak nothing in Python", async (t) => {
  const lab = await openLab(t, engines);
  const { _malloc, _free, _mallinfo } = engines.pyodide._module;
  async function usedAfter(steps, resets) {
    await step(lab, steps);
    for (let i = 0; i < resets; i++) await Promise.all([lab.reset(), step(lab, 2)]);
    engines.pyodide.pyimport("gc").collect();
    const info = _malloc(64);
    _mallinfo(info);
    const bytes = engines.pyodide._module.HEAPU32[(info >>> 2) + 7]; // uordblks
    _free(info);
    return bytes;
  }
  const before = await usedAfter(2000, 20);
  const after = await usedAfter(20000, 200);
  assert.ok(10e6 < after && after < before + 300e3, `${before} to ${after}`);
});
