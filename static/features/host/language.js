/** Which language the page speaks. All its elements share one. */
import { computed, signal } from "@preact/signals-core";
import { CATALOGUES } from "#assets";
import { LANGUAGES } from "#catalogue";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { speak, spoken } from "../../locales/say.js";
import { host } from "./host.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/** While the first catalogue is on its way, nothing is shown that would have to change. */
export const isAwaitingWords = signal(false);
let asked = { tag: "en", done: Promise.resolve() };
/** Whether an element has named its language, which one that names none doesn't overrule. */
let isNamed = false;

/**
 * The language for a tag such as ko-KR, or with none, the browser's.
 * @param {string | null} [tag]
 */
export const languageFor = (tag) =>
  (tag ? [tag] : navigator.languages)
    .map((each) => each.toLowerCase().split(/[-_]/)[0])
    .find((each) => Object.hasOwn(LANGUAGES, each)) ?? "en";

/** A self-contained page carries its own. @param {string} tag */
async function catalogueOf(tag) {
  const carried = document.getElementById(`tsne-lab-${tag}`)?.textContent;
  if (!carried && !CATALOGUES[tag]) return {};
  return JSON.parse(
    carried ?? (await (await fetchBlob(assetUrl(CATALOGUES[tag]), LANGUAGES[tag])).text()),
  );
}

/** Resolves once the page speaks it. @param {string} tag */
export function speakIn(tag) {
  if (tag === asked.tag) return asked.done;
  const done = catalogueOf(tag).then(
    (catalogue) => {
      if (asked.tag === tag) speak(tag, catalogue);
    },
    (error) => {
      asked = { tag: spoken.peek().tag, done: Promise.resolve() };
      throw error;
    },
  );
  asked = { tag, done };
  return done;
}

/**
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {HTMLElement} element
 */
export function followLanguage(lab, scope, element) {
  const named = computed(() => lab.state.settings.value.lang);
  let isFirst = true;
  scope.watch(() => {
    const around =
      lab.mode === "inline"
        ? element.parentElement?.closest("[lang]")?.getAttribute("lang")
        : host.value?.lang;
    const tag = languageFor(named.value || around);
    if (!named.value && isNamed && isFirst) return;
    isNamed = !!named.value;
    if (isFirst && tag !== spoken.peek().tag) isAwaitingWords.value = true;
    isFirst = false;
    lab.tell(
      speakIn(tag).finally(() => {
        isAwaitingWords.value = false;
      }),
    );
  });
  scope.onClose(() => {
    if (named.peek()) isNamed = false;
  });
  scope.watch(() => {
    if (lab.mode !== "inline") document.documentElement.lang = spoken.value.tag;
  });
}
