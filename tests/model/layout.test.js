/** Where names, texts and pictures go, and which colours neighbours get. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { lab } from "d3-color";
import { GlyphLayout } from "../../static/plot/glyph-layout.js";
import { classColors, themeFor } from "../../static/plot/palette.js";
import { regionColorOrder } from "../../static/plot/region-colors.js";

const widthOf = (text, size) => 0.55 * size * text.length;
globalThis.OffscreenCanvas = class {
  getContext = () => ({
    measureText(text) {
      return { width: widthOf(text, Number(/([\d.]+)px/.exec(this.font)[1])) };
    },
  });
};

const [ACROSS, REGIONS, EACH] = [4, 12, 50];
const of = Int32Array.from({ length: REGIONS * EACH }, (_, i) => i % REGIONS);
const NAMES = Array.from({ length: REGIONS }, (_, k) => `subject${k} matter${k}`);
const TEXTS = Array.from(of, (_, i) =>
  i % 9 ? `Sentence ${i} says rather a lot of things` : "Hi.",
);
const PHOTOS = { side: 64, channels: 3 };

/** Discs on a grid, which nearly touch, with the camera on the middle. */
function discs(width, height, zoom = 1) {
  const cell = zoom * Math.min(width / (ACROSS + 1), height / 4);
  const along = (wave, place, middle) =>
    Float32Array.from(of, (k, i) => {
      const turn = Math.floor(i / REGIONS);
      return middle + cell * (place(k) + 0.42 * Math.sqrt(turn / EACH) * wave(2.4 * turn));
    });
  const x = along(Math.cos, (k) => (k % ACROSS) - 1.5, width / 2);
  const y = along(Math.sin, (k) => Math.floor(k / ACROSS) - 1, height / 2);
  return { x, y, width, height };
}

function layOut(points, glyphs, { taken, selection = new Set() } = {}) {
  const coloring = { colors: classColors(REGIONS, false), of };
  const look = { coloring, selection, theme: themeFor(false), radius: 2 };
  const all = { size: 12, zoom: 1, names: { names: NAMES, of }, ...glyphs };
  return new GlyphLayout().place(points, look, all, taken);
}

const boxOf = ({ x, y, text, size }) => [x, y, text ? widthOf(text, size) : size, size];
const gap = ([cx, cy, wide, tall], x, y) =>
  Math.hypot(Math.max(0, Math.abs(x - cx) - wide / 2), Math.max(0, Math.abs(y - cy) - tall / 2));
const overlap = (a, b) => gap([a[0], a[1], a[2] + b[2], a[3] + b[3]], b[0], b[1]) === 0;
const regionOf = ({ text }) => Number(/\d+/.exec(text)[0]);
const named = ({ names }) => new Set(names.map(regionOf));

test("each name is on or beside its own region, with no line, and covers no other", () => {
  for (const points of [discs(336, 360), discs(700, 500), discs(1880, 950)]) {
    const { names } = layOut(points, {});
    assert.ok(names.length >= 8);
    for (const line of names) {
      const box = boxOf(line);
      const own = [...of.keys()].filter((i) => of[i] === regionOf(line));
      const nearest = Math.min(...own.map((i) => gap(box, points.x[i], points.y[i])));
      assert.ok(nearest < 2.5 * line.size, `${line.text} is ${nearest} away`);
      assert.equal(line.leader, undefined);
      assert.ok(names.every((other) => other === line || !overlap(box, boxOf(other))));
    }
  }
});

test("a phone has fewer names than a projector, and a zoom brings those that it lacked", () => {
  assert.equal(named(layOut(discs(1880, 950), {})).size, REGIONS);
  const atFirst = named(layOut(discs(300, 300), {}));
  assert.ok(atFirst.size >= 3 && atFirst.size < REGIONS);
  const zoomed = named(layOut(discs(300, 300, 2.5), { zoom: 2.5 }));
  assert.ok([5, 6].every((k) => zoomed.has(k)) && [5, 6].some((k) => !atFirst.has(k)));
});

test("names leave most of a phone's pictures in sight", () => {
  const count = (names) => layOut(discs(336, 360), { pictures: PHOTOS, names }).points.length;
  assert.ok(count({ names: NAMES, of }) >= 0.7 * count(undefined));
});

test("a region of photos with no name has its typical picture, at that picture's point", () => {
  const points = discs(700, 500);
  const typical = NAMES.map((_, k) => k + REGIONS);
  const names = { names: NAMES.map(() => ""), of, typical };
  const shown = layOut(points, { pictures: PHOTOS, names }).names;
  assert.deepEqual(
    shown.map(({ row, x }) => [row, x]),
    typical.map((row) => [row, points.x[row]]),
  );
});

test("at the first zoom no sentence covers a point, however short it is", () => {
  const points = discs(1200, 800);
  const lines = layOut(points, { texts: TEXTS }).points;
  assert.ok(lines.length >= 4);
  for (const line of lines)
    assert.ok(points.x.every((x, i) => gap(boxOf(line), x, points.y[i]) > 0));
});

test("the text of a match is shown, even in the thick of a region", () => {
  const selection = new Set([5]);
  const { points } = layOut(discs(336, 360, 2.5), { texts: TEXTS, zoom: 2.5 }, { selection });
  assert.equal(points.map(({ text }) => text).join(" "), TEXTS[5]);
});

test("names keep out of the room that a typed sentence has taken", () => {
  const points = discs(700, 500);
  const [x, y] = boxOf(layOut(points, {}).names[0]);
  const taken = [
    [x, y, 160, 50],
    [-20, 0, 100, 30],
  ];
  const { names } = layOut(points, {}, { taken });
  assert.equal(named({ names }).size, REGIONS);
  assert.ok(names.every((line) => !overlap(boxOf(line), taken[0])));
});

test("regions that touch differ clearly in colour, on light paper and on dark", () => {
  const { x, y } = discs(700, 500);
  const order = regionColorOrder(
    [...x].flatMap((across, i) => [across, y[i]]),
    of,
    REGIONS,
  );
  assert.equal(new Set(order).size, REGIONS);
  const pairs = NAMES.flatMap((_, k) => [
    ...((k + 1) % ACROSS ? [[k, k + 1]] : []),
    ...(k + ACROSS < REGIONS ? [[k, k + ACROSS]] : []),
  ]);
  for (const isDark of [false, true]) {
    const colors = classColors(REGIONS, isDark).map((color) => lab(color));
    const least = (places) =>
      Math.min(
        ...pairs.map((pair) => {
          const [p, q] = pair.map((k) => colors[places[k]]);
          return Math.hypot(p.l - q.l, p.a - q.a, p.b - q.b);
        }),
      );
    assert.ok(least(order) > 40, `${least(order)}`);
    assert.ok(least([...NAMES.keys()]) < 30);
  }
});
