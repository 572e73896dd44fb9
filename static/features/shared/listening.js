/** While a method's first slider is held, one point shows the neighbours that it listens to. */
import { signal } from "@preact/signals-core";
import { reachName } from "../../model/methods.js";
import { haveSameStart, mapOf } from "../../model/recipe.js";
import { lastStep } from "../../model/settings.js";
import { disc, line, ring } from "../../plot/marks.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { NumberName } from "#settings" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/**
 * @typedef {object} Slide a slider's last move
 * @property {NumberName} name of its setting
 * @property {boolean} isHeld
 * @property {Frame | null} from the map as it was before the slider moved
 * @property {boolean} wasFinished whether that map was
 * @property {Frame} [of] the scene's map, if a click moved it
 */

/** After a key, or when the hand lets go, the links stay for this long. */
const LINGER_MS = 1200;
/** After a scene's click they stay for good, unless there are so many that they would hide the map. */
const MOST_RESTING = 40;

/** @type {WeakMap<Lab, { last: Signal<Slide | null>, timer?: ReturnType<typeof setTimeout> }>} */
const slides = new WeakMap();

/** @param {Lab} lab */
function slidesOf(lab) {
  const own = slides.get(lab) ?? { last: signal(null) };
  slides.set(lab, own);
  return own;
}

/**
 * The last move, if it was of the slider that says how far a map's points look.
 * @param {Lab} lab
 * @param {number} map
 */
export function lastSlide(lab, map) {
  const slide = slidesOf(lab).last.value;
  const frame = lab.state.frame.value;
  const isOwn =
    slide && frame?.used[map] && slide.name === reachName(mapOf(frame, map).settings.algorithm);
  if (!isOwn || !slide.of) return isOwn ? slide : null;
  const isHeld = lab.state.running.value || Number(frame.used[map].links?.count) <= MOST_RESTING;
  return haveSameStart(slide.of, frame) ? { ...slide, isHeld } : null;
}

/**
 * Takes a scene's move of the slider, or its lack of one, for the last.
 * @param {Lab} lab
 * @param {Pick<Slide, "name" | "from" | "of"> | null} move
 */
export function showSlide(lab, move) {
  const own = slidesOf(lab);
  const wasFinished = !!move?.from && move.from.step >= lastStep(move.from.settings);
  clearTimeout(own.timer);
  own.last.value = move && { ...move, isHeld: true, wasFinished };
}

/**
 * @param {Lab} lab
 * @param {NumberName} name of its setting
 * @param {boolean} byPointer which holds it until `holdSlider` is called again
 */
export function holdSlider(lab, name, byPointer = false) {
  const own = slidesOf(lab);
  const last = own.last.peek();
  const { frame, isFinished } = lab.state;
  const slide =
    last?.isHeld && !last.of && last.name === name
      ? last
      : { name, isHeld: true, from: frame.peek(), wasFinished: isFinished.peek() };
  own.last.value = slide;
  clearTimeout(own.timer);
  if (byPointer) return;
  own.timer = setTimeout(() => {
    own.last.value = { ...slide, isHeld: false };
  }, LINGER_MS);
}

/**
 * A link's width, and the area of its halo, go by the neighbour's weight.
 * @param {import("#protocol").Links} links
 * @param {CanvasRenderingContext2D} context
 * @param {import("../../plot/camera.js").Projected} points
 * @param {import("../../plot/scatter.js").Look} look
 */
export function drawLinks({ point, neighbors, shares }, context, { x, y, height }, look) {
  const { theme, radius } = look;
  const unit = Math.max(1, height / 500);
  const from = [x[point], y[point]];
  neighbors.forEach((j, k) => {
    context.globalAlpha = 0.22;
    disc(context, x[j], y[j], radius + unit * (2 + 7 * Math.sqrt(shares[k])), theme.accent);
    context.globalAlpha = 0.3 + 0.6 * shares[k];
    line(context, [from, [x[j], y[j]]], theme.accent, unit * (0.5 + 3.5 * shares[k]));
  });
  context.globalAlpha = 1;
  disc(context, from[0], from[1], radius + 2 * unit, theme.accent);
  ring(context, from[0], from[1], radius + 2 * unit, theme.paper);
}
