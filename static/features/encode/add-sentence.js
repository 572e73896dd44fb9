/** Places one more sentence on a map of sentences. The rest of the map stays as it is. */
import { MODELS } from "#models";
import { say } from "../../locales/say.js";
import { modelOf } from "../../model/recipe.js";
import { toScreen } from "../../plot/camera.js";
import { shortened } from "../../plot/glyphs.js";
import { disc, line, rimmedText, ring } from "../../plot/marks.js";
import { ruler, wrapWithin } from "../../plot/wrap.js";
import { reducedMotion } from "../../ui/preferences.js";
import { glyphsFor } from "../map/glyphs.js";
import { askForVectors } from "./encoded-tables.js";
import { encode } from "./encoder.js";
import { isKept } from "./model-files.js";

/** @import { Lab } from "../../session/lab.js" */

const FLIGHT_MS = 900;
const MOST_SHOWN = 3;

/**
 * It is held beside its nearest point, so that it follows if the map moves on.
 * @param {Lab} lab
 * @param {{ text: string, map: number, nearest: number[], offset: number[] }} added
 * @returns {Lab["view"]["added"]["value"][number]}
 */
function drawing(lab, { text, map: own, nearest, offset }) {
  const began = performance.now();
  return (context, points, map, { theme, radius }) => {
    if (map !== own) return false;
    const left = reducedMotion.matches
      ? 0
      : Math.max(0, 1 - (performance.now() - began) / FLIGHT_MS) ** 3;
    const [dx, dy] = toScreen(points, offset);
    const x = (points.x[nearest[0]] + dx) * (1 - left) + (left * points.width) / 2;
    const y = (points.y[nearest[0]] + dy) * (1 - left) + left * points.height;
    context.globalAlpha = 1 - left;
    for (const j of nearest) {
      line(
        context,
        [
          [x, y],
          [points.x[j], points.y[j]],
        ],
        theme.accent,
        1.5,
      );
      ring(context, points.x[j], points.y[j], radius + 2, theme.accent, 1.5);
    }
    context.globalAlpha = 1;
    disc(context, x, y, radius + 4, theme.accent);
    ring(context, x, y, radius + 4, theme.paper);

    const size = 1.15 * glyphsFor(lab).size;
    context.font = `700 ${size}px ${theme.font}`;
    const widthOf = ruler(context.font);
    const lines = wrapWithin(shortened(text, 200), 14 * size, widthOf, 3);
    const wide = Math.max(...lines.map(widthOf)) + size;
    const tall = 1.25 * size * (lines.length + 0.4);
    const middle = Math.max(wide / 2, Math.min(points.width - wide / 2, x));
    const top = y > tall + 2.5 * size ? y - tall - 2 * size : y + 2 * size;
    line(
      context,
      [
        [x, y],
        [middle, top + tall / 2],
      ],
      theme.accent,
      1.5,
    );
    Object.assign(context, { fillStyle: theme.paper, strokeStyle: theme.accent });
    context.fillRect(middle - wide / 2, top, wide, tall);
    context.strokeRect(middle - wide / 2, top, wide, tall);
    lines.forEach((words, k) => {
      rimmedText(context, words, middle, top + 1.25 * size * (k + 0.7), theme.accent, theme);
    });
    return left > 0;
  };
}

/**
 * @param {Lab} lab
 * @param {unknown} sentence
 * @returns {Promise<{ position: number[], nearest: number[] }>}
 */
export async function addSentence(lab, sentence) {
  const { state, view } = lab;
  await lab.withMap();
  const first = state.frame.peek();
  const model = first ? modelOf(first) : "";
  const text = typeof sentence === "string" ? sentence.trim() : "";
  if (!MODELS[model]?.tokenizer || state.isPlaybackOnly.peek())
    throw new Error(say("encode.no_sentences"));
  if (!text) throw new RangeError(say("encode.empty"));
  const letters = text.match(/\p{L}/gu) ?? [];
  const foreign = letters.filter((letter) => !/\p{Script=Latin}/u.test(letter));
  if (model === "english" && foreign.length > letters.length / 2)
    throw new RangeError(say("encode.only_english"));

  const { features } = await ((await isKept(model))
    ? encode([text], model, {})
    : askForVectors(lab, [text], model));
  const frame = state.frame.peek();
  const map = state.activeMap.peek();
  if (!frame || frame.own !== first?.own || modelOf(frame) !== model)
    throw new DOMException(say("script.cancelled"), "AbortError");
  const placed = await lab.aside((proxy) => proxy.view(frame, map, "place", { features }, {}));
  const { position, nearest } = /** @type {{ position: number[], nearest: number[] }} */ (placed);
  const { positions } = frame.maps[map];
  const offset = position.map(
    (value, axis) => value - positions[nearest[0] * position.length + axis],
  );
  if (state.data.peek()?.points === frame.data.points)
    view.added.value = [...view.added.peek(), drawing(lab, { text, map, nearest, offset })].slice(
      -MOST_SHOWN,
    );
  return { position, nearest };
}
