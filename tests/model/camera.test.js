/** What fits in the view. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { shareInView } from "../../static/plot/camera.js";

const VIEW = { width: 400, height: 200 };
const CROSS = [
  [80, 0],
  [-80, 0],
  [0, 80],
  [0, -80],
];

test("arrows shrink until the one nearest an edge ends at the margin", () => {
  const share = (x, y) => shareInView(VIEW, [x, y], CROSS, 4);
  assert.equal(share(200, 100), 1);
  assert.deepEqual([share(44, 100), share(356, 100)], [0.5, 0.5]);
  assert.deepEqual([share(200, 24), share(44, 176)], [0.25, 0.25]);
});

test("an arrow that points away from an edge keeps its length", () => {
  assert.equal(shareInView(VIEW, [10, 10], [[80, 80]], 4), 1);
});
