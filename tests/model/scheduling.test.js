/** Random requests, against a stand-in Python whose replies come late, in slices, or not at all. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { randomLcg } from "d3-random";
import { Engine } from "../../static/engine/client.js";
import { mapPlans, pick, RUN_NAMES, standardSettings } from "../../static/model/settings.js";
import * as intents from "../../static/session/intents.js";
import { Lab } from "../../static/session/lab.js";
import { isOvertaken, nextAction } from "../../static/session/next-action.js";
import { opened } from "../../static/session/outcomes.js";
import { initialState } from "../../static/session/state.js";
import "./support.js";
// The page loads it on demand, which would take longer than the turns that this test counts.
import "../../static/session/read-table.js";

const turn = () => new Promise(setImmediate);

/** In place of its loss, each map carries a signature of all that Python really made it from. */
const signature = (data, plan, edits) => JSON.stringify([data, plan.settings, edits]);

function standIn(random, queue) {
  return (receive) => {
    const sessions = new Map();
    queue.push(() => receive({ type: "live" }));
    function result(now, op, args) {
      const frame = () => ({
        step: now.step,
        maps: now.recipe.maps.map((plan) => ({
          positions: new Float32Array(8),
          loss: signature(now.data, plan, now.recipe.edits),
        })),
      });
      if (op === "read") now.file = args.files[0].name;
      if (op === "take")
        return {
          name: now.file,
          points: 4,
          columns: [],
          features: new Float64Array(4).fill(now.file),
        };
      if (op === "load_gallery" || op === "load_own") {
        Object.assign(now, { data: args.name ?? String(args.features.values[0]), recipe: null });
        return { points: 4, dimensions: 1, columns: [] };
      }
      if (op === "overview") return { input: {}, baseline: new Float32Array(8) };
      if (op === "view")
        return { about: signature(now.data, args.recipe.maps[args.map], args.recipe.edits) };
      if (op === "advance") {
        const length = Math.ceil(random() * Math.min(args.steps, 40));
        const frames = Array.from({ length }, () => ++now.step && frame());
        const maps = frames.flatMap((each) => each.maps);
        const positions = Float32Array.from(maps.flatMap((map) => [...map.positions]));
        return { step: frames[0].step, positions, losses: maps.map(({ loss }) => loss) };
      }
      if (op === "read") return {};
      assert.ok(op !== "change" || now.recipe, "a change needs a run to change");
      Object.assign(now, { recipe: args.recipe, step: args.step ?? now.step });
      return {
        frame: frame(),
        used: now.recipe.maps.map(({ settings }) => ({
          perplexity: settings.perplexity,
          method: "exact",
        })),
      };
    }
    function reply(now, { op, args }) {
      if (op !== "resume") now.task = [op, args];
      if (op !== "advance" && random() < 0.4)
        return { progress: { stage: "stage.working", share: 0.5 } };
      if (now.task[1].recipe?.maps[0].settings.perplexity === 13)
        return { error: { message: { code: "unlucky" } } };
      return { result: result(now, ...now.task) };
    }
    return {
      post(message) {
        if (message.type === "close") return sessions.delete(message.session);
        if (!sessions.has(message.session)) sessions.set(message.session, {});
        const now = sessions.get(message.session);
        queue.push(() => receive({ type: "reply", id: message.id, reply: reply(now, message) }));
      },
      close() {},
    };
  };
}

const dataOf = ({ settings, own }) => own?.name ?? settings.data;

for (let seed = 1; seed <= 40; seed++) {
  test(`seed ${seed}: every frame is what it says, and the latest request wins`, async (t) => {
    const random = randomLcg(seed / 41);
    const queue = [];
    const among = (...items) => items[Math.floor(random() * items.length)];
    // Panels' queries rest by the clock, so a real one would give each machine its own sequence.
    let clock = 0;
    t.mock.method(performance, "now", () => clock);
    t.mock.timers.enable({ apis: ["setTimeout"] });
    const another = () => new Engine(standIn(random, queue));
    const shared = another();
    const lab = new Lab({ shared, another }, () => {});
    const { state } = lab;
    t.after(() => [lab.setConnected(false), shared.stop()]);
    lab.setConnected(true);
    lab.ready().catch(() => {});
    lab.set({ speed: "max", steps: 60, seed: 2 });

    const faults = [];
    state.frame.subscribe((frame) => {
      if (!frame) return lab.ask(t, null);
      const signs = mapPlans(frame.settings).map((plan) =>
        signature(dataOf(frame), plan, frame.edits),
      );
      const check = (sign, run) =>
        sign !== null && sign !== signs[run] && faults.push([sign, signs[run]]);
      for (const run of signs.keys()) check(frame.maps[run].loss, run);
      lab.ask(t, { frame, map: 0, name: "any", asked: {}, answer: ({ about }) => check(about, 0) });
    });

    /** What must hold once all is done. Some requests say nothing, and some take the others back. */
    let expected = {};
    const set = (changes) => {
      lab.set(changes);
      return changes;
    };
    const requests = [
      () => set({ perplexity: among(5, 20, 40) }),
      () => set({ kernel: among("student", "gaussian") }),
      () => set({ seed: among(2, 3, 4) }),
      () => set({ compare: among("", "tail:1,2"), baseline: among(true, false) }),
      () => {
        expected = pick(expected, ["edits"]); // Other data brings its own defaults.
        return set({ data: among("blobs", "cube", "noise") });
      },
      () => {
        const data = among("1", "2", "3");
        expected = pick(expected, ["edits"]);
        lab.readTable({
          files: [{ name: data, size: 0, arrayBuffer: async () => new ArrayBuffer(0) }],
        });
        return { data };
      },
      () => {
        const edits = among({}, { kernel: "a" }, { kernel: "b" });
        lab.applyEdits(edits);
        return { edits };
      },
      () => void lab.run(),
      () => void lab.pause(),
      () => void lab.step(among(1, 30)),
      () => void lab.reset(),
      () =>
        void (state.frame.value && [lab.displace(state.frame.value, 0, 1, [1, 1]), lab.release()]),
      () => {
        lab.seek(among(0, 10, 50));
        expected = pick(expected, ["data", "seed", "compare", "baseline"]);
      },
    ];
    function answer() {
      const spentMs = among(0, 1, 10, 100, 400);
      clock += spentMs;
      t.mock.timers.tick(spentMs);
      queue.shift()?.();
    }
    async function deliver(count) {
      for (let i = 0; i < count; i++) {
        await turn();
        answer();
      }
    }
    async function finish() {
      await turn();
      for (let i = 0; queue.length; i++) {
        assert.ok(i < 5000, "the work must end");
        answer();
        await turn();
      }
    }

    for (let round = 0; round < 25; round++) {
      for (let i = among(1, 2, 6); i > 0; i--) {
        const requested = among(...requests)();
        expected = { ...expected, ...requested };
        await deliver(among(0, 0, 1, 2, 5));
        if (random() < 0.02) [shared.stop(), shared.boot()];
      }
      await finish();
      assert.ok(await Promise.race([lab.settled().then(() => true), turn()]), "it must settle");
      const frame = state.frame.value;
      const shown = { ...frame.settings, data: dataOf(frame), edits: frame.edits };
      for (const [name, value] of Object.entries(expected))
        if (value !== undefined) assert.deepEqual(shown[name], value, name);
      assert.deepEqual(pick(frame.settings, RUN_NAMES), pick(state.settings.value, RUN_NAMES));
      assert.ok(
        !state.running.value &&
          !state.isViewBehind.value &&
          state.history.value.frames.includes(frame),
      );
      const steps = state.history.value.frames.map(({ step }) => step);
      assert.deepEqual(steps, [...steps.keys()]);

      // A request that fails, or is cancelled, leaves the map and the controls as they were.
      const isCancelled = random() < 0.5;
      lab.set(isCancelled ? { seed: 99, data: "grid" } : { perplexity: 13 });
      await deliver(among(0, 1));
      if (isCancelled) lab.cancel();
      await finish();
      assert.equal(state.frame.value, frame);
      assert.deepEqual(pick(state.settings.value, RUN_NAMES), pick(frame.settings, RUN_NAMES));
      expected = {};
    }
    assert.deepEqual(faults, []);
  });
}

const LIVE = { python: "live", editedPython: "idle", isTouched: true, due: 5 };
const fresh = intents.restart(initialState(standardSettings()));
const at = (step) => {
  const frame = {
    ...fresh.desired,
    step,
    data: { points: 80 },
    maps: [{ positions: new Float32Array(2) }],
  };
  return opened(fresh, fresh.desired, [frame]);
};

test("a quiet opening of an unrecorded run takes a poster, and only a request to run starts Python", () => {
  const quiet = intents.restart(fresh, { quietly: true });
  const idle = { ...LIVE, python: "idle" };
  const unrecorded = intents.change(quiet, { seed: 2 }, { quietly: true });
  assert.equal(nextAction(unrecorded, idle).type, "park");
  assert.equal(nextAction(intents.run(unrecorded), idle).type, "boot");
  assert.equal(nextAction(intents.run(unrecorded), { ...idle, python: "loading" }), null);
});

test("a slider and the run take turns, but a fresh run takes its setting first", () => {
  const [moving, waiting] = [100, 0].map((step) =>
    intents.run(intents.change(at(step), { perplexity: 40 })),
  );
  const types = (state) =>
    ["advance", "change"].map((last) => nextAction(state, { ...LIVE, last }).type);
  assert.deepEqual(
    [types(moving), types(waiting)],
    [
      ["change", "advance"],
      ["change", "change"],
    ],
  );
});

test("a slider overtakes a panel's measurement", () => {
  const state = at(100);
  const asking = nextAction(state, { ...LIVE, query: { frame: state.frame } });
  assert.deepEqual([asking.type, isOvertaken(asking, state)], ["query", false]);
  assert.ok(isOvertaken(asking, intents.change(state, { perplexity: 40 })));
});

for (const changes of [
  { points: 100000, dimensions: 600 },
  { points: 100000, compare: "perplexity:5,10,20,30,40,50" },
  { points: 50000, theta: 0 },
]) {
  test(`${JSON.stringify(changes)} waits for the user's word`, () => {
    const state = intents.change(at(0), changes);
    assert.equal(nextAction(state, LIVE), null);
    assert.equal(nextAction(intents.allow(state), LIVE).type, "open");
  });
}
