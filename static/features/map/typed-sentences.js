/** Draws the sentences that the user has typed, on the map and in figures. */
import { signal } from "@preact/signals-core";
import { offsetsIn } from "../../model/sentences.js";
import { toScreen } from "../../plot/camera.js";
import { shortened } from "../../plot/glyphs.js";
import { disc, line, rimmedText, ring } from "../../plot/marks.js";
import { ruler, wrapWithin } from "../../plot/wrap.js";
import { reducedMotion } from "../../ui/preferences.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Sentence } from "../../model/sentences.js" */
/** @import { Projected } from "../../plot/camera.js" */
/** @import { Look } from "../../plot/scatter.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @typedef {{ texts: string[], typedAt?: number }} Spotlight */
/** @typedef {{ lines: string[], left: number, top: number, wide: number, tall: number }} Box */
/** @typedef {import("../../plot/floor-plan.js").Box[]} Room */

const FLIGHT_MS = 900;
const LINE_HEIGHT = 1.25;
/** Between a dot and its box, in text sizes. The first that has room is taken. */
const GAPS = [2, 4.5];
/** The share of a screen's map that the boxes may hide. */
const MOST_COVERED = 0.15;
/** A line takes its room in pieces this many pixels long. */
const PIECE = 4;
const MOST_PIECES = 1000;

/** @type {WeakMap<Lab, Signal<Spotlight>>} */
const spotlights = new WeakMap();

/** The sentences that have lines to their nearest: the one just typed, or those just found. @param {Lab} lab */
export function spotlightOf(lab) {
  const spotlight = spotlights.get(lab) ?? signal(/** @type {Spotlight} */ ({ texts: [] }));
  spotlights.set(lab, spotlight);
  return spotlight;
}

/**
 * @param {Sentence[]} sentences
 * @param {Frame} frame
 * @param {number} map
 * @param {Projected} points
 */
const onScreen = (sentences, { maps, settings }, map, points) =>
  offsetsIn(sentences, maps[map].positions, settings.dims).map((offset, k) => {
    const { text, rows } = sentences[k];
    const [dx, dy] = toScreen(points, offset);
    return { text, rows, x: points.x[rows[0]] + dx, y: points.y[rows[0]] + dy };
  });

/**
 * A box for each text in turn, above its place or below it. With no room, a text waits for a zoom.
 * @param {{ text: string, x: number, y: number }[]} placed
 * @param {Projected} points
 * @param {number} size
 * @param {string} font
 * @param {number} [share] of the canvas, past which only the first has a box
 * @returns {(Box | undefined)[]}
 */
function boxesFor(placed, { width, height }, size, font, share = 1) {
  const widthOf = ruler(`700 ${size}px ${font}`);
  /** No box hides a sentence's dot. @type {Box[]} */
  const taken = placed.map(({ x, y }) => ({
    lines: [],
    left: x - size / 2,
    top: y - size / 2,
    wide: size,
    tall: size,
  }));
  /** @param {Box} box */
  const isFree = ({ left, top, wide, tall }) =>
    top >= 0 &&
    top + tall <= height &&
    taken.every(
      (other) =>
        left > other.left + other.wide ||
        other.left > left + wide ||
        top > other.top + other.tall ||
        other.top > top + tall,
    );
  let covered = 0;
  return placed.map(({ text, x, y }) => {
    if (x < 0 || x > width) return undefined;
    const lines = wrapWithin(shortened(text, 200), 14 * size, widthOf, 3);
    const wide = Math.max(...lines.map(widthOf)) + size;
    const tall = LINE_HEIGHT * size * (lines.length + 0.4);
    if (covered && covered + wide * tall > share * width * height) return undefined;
    const left = Math.max(0, Math.min(width - wide, x - wide / 2));
    const tops = GAPS.flatMap((gap) => [y - tall - gap * size, y + gap * size]);
    const box = tops.map((top) => ({ lines, left, top, wide, tall })).find(isFree);
    if (!box) return undefined;
    taken.push(box);
    covered += wide * tall;
    return box;
  });
}

/**
 * @param {Box} box
 * @param {number} size
 */
const linesOf = ({ lines, left, top, wide }, size) =>
  lines.map((text, k) => ({ text, x: left + wide / 2, y: top + LINE_HEIGHT * size * (k + 0.7) }));

/**
 * The line from a dot to its box.
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 */
const leaderOf = ({ left, top, wide, tall }, x, y) => [
  [x, y],
  [left + wide / 2, top < y ? top + tall : top],
];

/**
 * The room that names and texts must leave: each sentence's dot, box and lines.
 * @param {ReturnType<typeof onScreen>} placed
 * @param {(Box | undefined)[]} boxes
 * @param {number[][][]} lines besides those to the boxes
 * @param {number} size
 */
function roomOf(placed, boxes, lines, size) {
  /** @type {Room} */
  const room = [];
  const all = [...lines];
  placed.forEach(({ x, y }, k) => {
    room.push([x, y, 1.5 * size, 1.5 * size]);
    const box = boxes[k];
    if (!box) return;
    room.push([box.left + box.wide / 2, box.top + box.tall / 2, box.wide + 6, box.tall + 6]);
    all.push(leaderOf(box, x, y));
  });
  for (const [[x, y], [toX, toY]] of all) {
    const pieces = Math.min(MOST_PIECES, Math.ceil(Math.hypot(toX - x, toY - y) / PIECE));
    for (let k = 1; k <= pieces; k++)
      room.push([x + ((toX - x) * k) / pieces, y + ((toY - y) * k) / pieces, 2 * PIECE, 2 * PIECE]);
  }
  return room;
}

/**
 * Follows the sentences, and gives what lays them out. `paint` says whether one still moves.
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {number} map
 * @param {number} textSize
 * @returns {(points: Projected, look: Look) => { room: Room, paint(context: CanvasRenderingContext2D): boolean }}
 */
export function sentenceLayout(lab, frame, map, textSize) {
  const { texts, typedAt = -FLIGHT_MS } = spotlightOf(lab).value;
  /** @param {{ text: string }} sentence */
  const isLit = ({ text }) => texts.includes(text);
  const sentences = lab.state.sentences.value
    .toReversed()
    .sort((a, b) => Number(isLit(b)) - Number(isLit(a)));
  const size = 1.15 * textSize;
  return (points, look) => {
    if (!sentences.length) return { room: [], paint: () => false };
    const placed = onScreen(sentences, frame, map, points);
    const toNearest = placed.filter(isLit).flatMap(({ x, y, rows }) =>
      Array.from(rows, (row) => [
        [x, y],
        [points.x[row], points.y[row]],
      ]),
    );
    const boxes = boxesFor(placed, points, size, look.theme.font, MOST_COVERED);
    return {
      room: roomOf(placed, boxes, toNearest, size),
      paint: (context) => paint(context, placed, points, look),
    };
  };

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {ReturnType<typeof onScreen>} placed
   * @param {Projected} points
   * @param {Look} look
   */
  function paint(context, placed, points, { theme, radius }) {
    const flown = reducedMotion.matches ? 1 : (performance.now() - typedAt) / FLIGHT_MS;
    const toGo = Math.max(0, 1 - flown) ** 3;
    for (const lit of placed.filter(isLit)) {
      lit.x += toGo * (points.width / 2 - lit.x);
      lit.y += toGo * (points.height - lit.y);
      context.globalAlpha = 1 - toGo;
      for (const row of lit.rows) {
        const to = [points.x[row], points.y[row]];
        line(context, [[lit.x, lit.y], to], theme.accent, 1.5);
        ring(context, to[0], to[1], radius + 2, theme.accent, 1.5);
      }
      context.globalAlpha = 1;
    }
    const boxes = boxesFor(placed, points, size, theme.font, MOST_COVERED);
    placed.forEach(({ x, y }, k) => {
      if (boxes[k]) line(context, leaderOf(boxes[k], x, y), theme.accent, 1.5);
      disc(context, x, y, radius + 4, theme.accent);
      ring(context, x, y, radius + 4, theme.paper);
    });
    for (const box of boxes) {
      if (!box) continue;
      const { left, top, wide, tall } = box;
      Object.assign(context, { fillStyle: theme.paper, strokeStyle: theme.accent, lineWidth: 1.5 });
      context.fillRect(left, top, wide, tall);
      context.strokeRect(left, top, wide, tall);
      context.font = `700 ${size}px ${theme.font}`;
      for (const { text, x, y } of linesOf(box, size))
        rimmedText(context, text, x, y, theme.accent, theme);
    }
    return toGo > 0;
  }
}

/**
 * The same as glyphs, which a figure can paint or write as SVG.
 * @param {Lab} lab
 * @param {Frame} frame
 * @param {number} map
 * @param {Projected} points
 * @param {Look} look
 * @param {number} size
 * @returns {{ room: Room, glyphs: import("../../plot/glyphs.js").Placed[] }}
 */
export function sentenceGlyphs(lab, frame, map, points, { theme, radius }, size) {
  const placed = onScreen(lab.state.sentences.peek().toReversed(), frame, map, points);
  const style = { size, color: theme.ink, bold: true };
  const boxes = boxesFor(placed, points, size, theme.font);
  const glyphs = boxes.flatMap((box, k) => {
    const { x, y } = placed[k];
    const dot = { text: "", x, y, badgeRadius: radius + 3, leader: box && leaderOf(box, x, y) };
    return [dot, ...(box ? linesOf(box, size) : [])].map((glyph) => ({ ...glyph, ...style }));
  });
  return { room: roomOf(placed, boxes, [], size), glyphs };
}
