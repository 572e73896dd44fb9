/** Places one more sentence on a map of sentences. The rest of the map stays as it is. */
import { batch } from "@preact/signals-core";
import { MODELS } from "#models";
import { say } from "../../locales/say.js";
import { haveSameData, modelOf } from "../../model/recipe.js";
import { placedSentence } from "../../model/sentences.js";
import { spotlightOf } from "../map/typed-sentences.js";
import { askForVectors } from "./encoded-tables.js";
import { encode } from "./encoder.js";
import { isKept } from "./model-files.js";

/** @import { Placement } from "#protocol" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

/**
 * Sentences take turns, so that they share one model and one request for consent.
 * Those that wait behind one that fails or is cancelled fail with it.
 * @type {WeakMap<Lab, Promise<Placement>>}
 */
const lastInLine = new WeakMap();

/**
 * @param {Lab} lab
 * @param {string} text
 * @param {Frame} asked the map that was on screen when it was typed
 * @returns {Promise<Placement>}
 */
async function place(lab, text, asked) {
  const { state } = lab;
  const model = modelOf(asked);
  function frameNow() {
    const frame = state.frame.peek();
    if (frame && haveSameData(frame, asked)) return frame;
    throw new DOMException(say("script.cancelled"), "AbortError");
  }
  const { features } = await ((await isKept(model))
    ? encode([text], model, {})
    : askForVectors(lab, [text], model));
  const frame = frameNow();
  const map = state.activeMap.peek();
  const { position, nearest } = await lab.aside((proxy) =>
    proxy.view(frame, map, "place", { features }, {}),
  );
  frameNow();
  const added = placedSentence(text, { position, nearest }, frame.maps[map].positions);
  const others = state.sentences.peek().filter((sentence) => sentence.text !== text);
  batch(() => {
    lab.additions.setSentences([...others, added]);
    spotlightOf(lab).value = { texts: [text], typedAt: performance.now() };
  });
  return { position, nearest };
}

/**
 * @param {Lab} lab
 * @param {unknown} sentence
 * @returns {Promise<Placement>}
 */
export async function addSentence(lab, sentence) {
  await lab.withMap();
  const frame = lab.state.frame.peek();
  const model = frame ? modelOf(frame) : "";
  const text = typeof sentence === "string" ? sentence.trim() : "";
  if (!frame || !MODELS[model]?.tokenizer || !lab.has("engine"))
    throw new Error(say("encode.no_sentences"));
  if (!text) throw new RangeError(say("encode.empty"));
  const letters = text.match(/\p{L}/gu) ?? [];
  const foreign = letters.filter((letter) => !/\p{Script=Latin}/u.test(letter));
  if (model === "english" && foreign.length > letters.length / 2)
    throw new RangeError(say("encode.only_english"));

  const turn = Promise.resolve(lastInLine.get(lab)).then(() => place(lab, text, frame));
  lastInLine.set(lab, turn);
  return turn.finally(() => lastInLine.get(lab) === turn && lastInLine.delete(lab));
}
