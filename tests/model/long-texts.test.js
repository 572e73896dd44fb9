import assert from "node:assert/strict";
import { test } from "node:test";
import { piecesOf, withRunsBroken } from "../../static/features/encode/long-texts.js";

test("the pieces of a text are even, and have each of its tokens once", () => {
  const inner = Array.from({ length: 300 }, (_, k) => k);
  const pieces = piecesOf([-1, ...inner, -2]);
  assert.deepEqual(
    pieces,
    [0, 100, 200].map((first) => [-1, ...inner.slice(first, first + 100), -2]),
  );
});

test("a very long run with no space is broken, and ordinary text is not", () => {
  const run = "汤太咸了。".repeat(2000);
  assert.equal(withRunsBroken(`${run}${run}好`), `${run} ${run} 好`);
  assert.equal(withRunsBroken("The soup\nwas  salty."), "The soup\nwas  salty.");
});
