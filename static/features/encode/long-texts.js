/** Texts that are longer than a model takes. The library's long_texts.py has the same rules. */
import { FEWEST_SHARING, MOST_TOKENS, SENTENCE_BREAK } from "#models";

const BREAK = new RegExp(SENTENCE_BREAK);

/**
 * Of even length, each between the tokens that mark a text's start and its end.
 * @param {number[]} ids
 */
export function piecesOf(ids) {
  const inner = ids.slice(1, -1);
  const count = Math.max(1, Math.ceil(inner.length / (MOST_TOKENS - 2)));
  /** @param {number} k */
  const cut = (k) => Math.floor((inner.length * k) / count);
  return Array.from({ length: count }, (_, k) => [
    ids[0],
    ...inner.slice(cut(k), cut(k + 1)),
    ids[ids.length - 1],
  ]);
}

/** @param {string} text */
const sentencesOf = (text) =>
  text
    .split(BREAK)
    .map((part) => part.trim())
    .filter(Boolean);

/**
 * Leaves out the sentences that most texts have, which would drown what each says itself.
 * Only where some text is long. Then short ones lose them too, or the map would part by length.
 * @param {string[]} texts
 * @param {(text: string) => number[]} tokenize
 */
export function withoutBoilerplate(texts, tokenize) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const text of texts)
    for (const sentence of new Set(sentencesOf(text)))
      counts.set(sentence, (counts.get(sentence) ?? 0) + 1);
  const least = Math.max(FEWEST_SHARING, Math.floor(texts.length / 2) + 1);
  const shared = new Set([...counts.keys()].filter((each) => Number(counts.get(each)) >= least));
  if (!shared.size || texts.every((text) => tokenize(text).length <= MOST_TOKENS)) return texts;
  return texts.map((text) => {
    const sentences = sentencesOf(text);
    const own = sentences.filter((sentence) => !shared.has(sentence));
    // A text that has nothing else stays whole.
    return own.length && own.length < sentences.length ? own.join(" ") : text;
  });
}

const LONGEST_RUN = 10_000;
const RUNS = new RegExp(`\\S{1,${LONGEST_RUN}}`, "gu");

/**
 * The page's tokenizer overflows the stack on a very long run with no space, as Chinese can have.
 * @param {string} text
 */
export const withRunsBroken = (text) =>
  text.replace(RUNS, (run) => (run.length < LONGEST_RUN ? run : `${run} `));
