import assert from "node:assert/strict";
import { test } from "node:test";
import { batchesOf, featuresOf } from "../../static/features/encode/batches.js";

test("pieces of one length go together, and one that recurs is read once", () => {
  const batches = batchesOf([[[1, 2]], [[3, 4, 5]], [[6, 7]], [[1, 2]]]);
  assert.deepEqual(batches, [
    { ids: Int32Array.of(3, 4, 5), rows: [[1]] },
    { ids: Int32Array.of(1, 2, 6, 7), rows: [[0, 3], [2]] },
  ]);
  const long = [0, 1, 2].map((id) => [Array(80).fill(id)]);
  assert.deepEqual(
    batchesOf(long).map(({ rows }) => rows.length),
    [2, 1],
  );
});

test("a text's vector is the mean of its pieces', weighted by their tokens", () => {
  const [three, four] = [Array(3).fill(0), Array(4).fill(0)];
  const batches = batchesOf([[three, four], [three]]);
  const vectors = [[Float32Array.of(1, 0)], [Float32Array.of(0, 1)]];
  assert.deepEqual(featuresOf(2, batches, vectors), Float32Array.of(0.8, 0.6, 0, 1));
});
