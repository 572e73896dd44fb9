/** The run that a newcomer sees. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { separation } from "../../static/model/labels.js";
import { Pace } from "../../static/session/pace.js";
import { openLab, realPython } from "./support.js";

const engines = await realPython();

/** The share of each point's five nearest that are of its own class. */
function sorted(positions, classOf) {
  const rows = [...classOf.keys()];
  const apart = (i, j) =>
    Math.hypot(positions[2 * i] - positions[2 * j], positions[2 * i + 1] - positions[2 * j + 1]);
  const same = rows.flatMap((i) =>
    rows
      .toSorted((a, b) => apart(i, a) - apart(i, b))
      .slice(1, 6)
      .filter((j) => classOf[j] === classOf[i]),
  );
  return same.length / (5 * rows.length);
}

/** When the page's pace reaches a step, on a clock of the test's own. */
function secondsTo(t, goal, settings) {
  let ms = 0;
  let step = 0;
  t.mock.method(performance, "now", () => ms);
  const pace = new Pace(() => {});
  for (pace.begin(); step < goal; ms += 5) {
    const due = pace.due({ step }, settings);
    pace.spend(due);
    step += due;
  }
  return ms / 1000;
}

for (let seed = 1; seed <= 8; seed++) {
  test(`seed ${seed} sorts the blobs slowly, and never into four dots`, async (t) => {
    const lab = await openLab(t, engines, `seed=${seed}`);
    const classes = lab.state.classes.value;
    const maps = [];
    for (let step = 0; step <= 500; step++) {
      lab.step(step && 1);
      await lab.settled();
      maps.push(lab.state.frame.value.maps[0]);
    }
    const ratios = maps.map(({ positions }) => separation(positions, classes));
    assert.ok(Math.abs(maps[0].loss - 1.62) < 0.015 && maps[500].loss <= 0.09);
    assert.ok(ratios[500] >= 17 && Math.max(...ratios) <= 1.5 * ratios[500]);
    const sortedAt = maps.findIndex(({ positions }) => sorted(positions, classes.of) >= 0.95);
    assert.ok(secondsTo(t, sortedAt, lab.state.settings.value) >= 3);
  });
}
