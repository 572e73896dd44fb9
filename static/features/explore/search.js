import { batch, computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { inputOf } from "../../ui/format.js";
import { spotlightOf } from "../map/typed-sentences.js";
import { goToPoint } from "../shared/actions.js";
import { sentenceList } from "./sentence-list.js";

/** Without case or accents, so that "eclair" finds "Éclair". @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").normalize().toLowerCase();
const LETTER = /[\p{L}\p{N}]/u;

/**
 * The points that have a text: as their whole label first, then as a whole word, then anywhere.
 * @param {string[][]} columns
 * @param {string} wanted
 */
function matches(columns, wanted) {
  /** @type {number[][]} */
  const [exact, words, parts] = [[], [], []];
  for (const texts of wanted ? columns : []) {
    texts.forEach((text, i) => {
      const at = text.indexOf(wanted);
      if (at < 0) return;
      const isWord = !LETTER.test((text[at - 1] ?? "") + (text[at + wanted.length] ?? ""));
      (text === wanted ? exact : isWord ? words : parts).push(i);
    });
  }
  return { found: new Set([...exact, ...words, ...parts]), isOneExact: exact.length === 1 };
}

/**
 * Selects the matches, and Enter goes to each in turn.
 * @param {import("@preact/signals-core").Signal<string>} tab of the selection's view
 * @param {boolean} [isForAuthor] who sees all their typed sentences, and may remove them
 * @returns {import("../shared/component.js").Component}
 */
export const searchBox = (tab, isForAuthor) => (lab, scope) => {
  const { state, view } = lab;
  const columns = computed(() =>
    state.columns.value.flatMap(({ values, texts }) =>
      Array.isArray(values) ? [values] : texts ? [texts] : [],
    ),
  );
  const searched = computed(() => columns.value.map((texts) => texts.map(folded)));
  const isInVain = signal(false);
  const text = signal("");
  /** The typed sentences that match, which are all of them until something is searched for. */
  const typed = computed(() =>
    state.sentences.value.filter((each) => folded(each.text).includes(folded(text.value.trim()))),
  );
  let visited = -1;
  /** @type {ReadonlySet<number> | undefined} */
  let matched;
  // The text goes once the selection is no longer what it found.
  scope.watch(() => {
    if (view.selection.value !== matched) text.value = "";
  });

  /** @param {Event} event */
  function search(event) {
    const wanted = folded(inputOf(event).value.trim());
    const { found, isOneExact } = matches(searched.peek(), wanted);
    visited = -1;
    matched = found;
    batch(() => {
      text.value = inputOf(event).value;
      tab.value = "rows";
      isInVain.value = !!wanted && !found.size && !typed.value.length;
      spotlightOf(lab).value = { texts: wanted ? typed.value.map((each) => each.text) : [] };
      view.selection.value = found;
      view.pinned.value = found.size === 1 || isOneExact ? [...found][0] : -1;
    });
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, isComposing }) {
    const found = [...view.selection.peek()];
    if (key === "Enter" && !isComposing && found.length)
      goToPoint(lab, found[++visited % found.length]);
  }

  return () => html`<input class="stretch" type="search" aria-label=${say("explore.search")} placeholder=${say("explore.search")}
    .value=${text.value} ?disabled=${!columns.value.length} @input=${search} @keydown=${onKey}>
    ${isInVain.value && text.value && !view.selection.value.size ? html`<span class="small" role="status">${say("explore.none")}</span>` : nothing}
    ${text.value || (isForAuthor && !view.selection.value.size) ? sentenceList(lab, typed.value, isForAuthor) : nothing}`;
};
