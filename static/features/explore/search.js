import { batch, computed, signal } from "@preact/signals-core";
import { extent } from "d3-array";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { fitPoints, project, zoomed } from "../../plot/camera.js";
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

/** A view of the matches shows their surroundings too. */
const CLOSEST = 2.5;
const SHARE_OF_VIEW = 0.6;

/**
 * The view that holds some points: the whole map, unless they lie together.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {ReadonlySet<number>} rows
 */
function viewOf({ state, view }, rows) {
  const whole = { ...view.camera.peek(), zoom: 1, x: 0, y: 0 };
  const map = state.map.peek();
  if (!map) return whole;
  const { width, height } = view.pane;
  const fit = fitPoints(map.positions, map.settings.dims, width, height);
  const { x, y } = project(map.positions, fit, whole, width, height);
  const [left = 0, right = 0] = extent(rows, (row) => x[row]);
  const [top = 0, bottom = 0] = extent(rows, (row) => y[row]);
  const zoom = SHARE_OF_VIEW * Math.min(width / (right - left), height / (bottom - top));
  if (zoom < 1.5) return whole;
  const side = Math.min(width, height);
  const centred = { x: (width - left - right) / 2 / side, y: (height - top - bottom) / 2 / side };
  return zoomed({ ...whole, ...centred }, Math.min(CLOSEST, zoom));
}

/**
 * Selects the matches and brings them into view. Enter goes to each in turn.
 * @param {import("@preact/signals-core").Signal<string>} tab of the selection's view
 * @param {boolean} [isForAuthor] who sees all their typed sentences, and may remove them
 * @returns {import("../shared/component.js").Component}
 */
export const searchBox = (tab, isForAuthor) => (lab, scope) => {
  const { state, view } = lab;
  const columns = computed(() => {
    // Every address has the site's name in it, and would match where no text does.
    const hasTexts = state.columns.value.some(({ role }) => role === "text");
    const hasNames = state.regions.value?.[0].names.some(Boolean);
    return state.columns.value
      .filter(({ role }) => role !== "region" || hasNames)
      .filter(({ isLink, role }) => !(isLink && hasTexts) || role === "text")
      .flatMap(({ values, texts }) => (Array.isArray(values) ? [values] : texts ? [texts] : []));
  });
  const searched = computed(() => columns.value.map((texts) => texts.map(folded)));
  const isInVain = signal(false);
  const text = signal("");
  /** The typed sentences that match, which are all of them until something is searched for. */
  const typed = computed(() =>
    state.sentences.value.filter((each) => folded(each.text).includes(folded(text.value.trim()))),
  );
  /** The place among the matches of the one whose card is open, or −1. */
  const visited = computed(() => [...view.selection.value].indexOf(view.pinned.value));
  /** Clearing the search goes back to it. */
  let before = view.camera.peek();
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
    if (!text.peek()) before = view.camera.peek();
    matched = found;
    batch(() => {
      text.value = inputOf(event).value;
      tab.value = "rows";
      isInVain.value = !!wanted && !found.size && !typed.value.length;
      spotlightOf(lab).value = { texts: wanted ? typed.value.map((each) => each.text) : [] };
      view.selection.value = found;
      view.pinned.value = found.size === 1 || isOneExact ? [...found][0] : -1;
      // Typed sentences lie anywhere, so the view stays as it was for them.
      const isBack = !found.size || typed.value.length > 0;
      if (isInVain.value) return;
      view.leaps.value++;
      view.camera.value = isBack ? before : viewOf(lab, found);
    });
  }

  function goToNext() {
    const found = [...view.selection.peek()];
    if (found.length) goToPoint(lab, found[(visited.peek() + 1) % found.length]);
  }
  /** @param {KeyboardEvent} event */
  const onKey = ({ key, isComposing }) => key === "Enter" && !isComposing && goToNext();

  /** A reader has no list of the matches, and may have no Enter key. */
  function counter() {
    const all = view.selection.value.size;
    const words =
      visited.value < 0
        ? say(text.value ? "explore.found" : "explore.selected", { count: all })
        : say("legend.some_of", { some: visited.value + 1, all });
    return html`<span class="matches" role="status">${all ? html`<button type="button" title=${say("explore.next")} @click=${goToNext}>${words} ›</button>` : nothing}</span>`;
  }

  return () => html`<input class="stretch" type="search" aria-label=${say("explore.search")} placeholder=${say(isForAuthor ? "explore.search" : "explore.find")}
    .value=${text.value} ?disabled=${!columns.value.length} @input=${search} @keydown=${onKey}>
    ${isForAuthor ? nothing : counter()}
    ${isInVain.value && text.value && !view.selection.value.size ? html`<span class="small" role="status">${say("explore.none")}</span>` : nothing}
    ${text.value || (isForAuthor && !view.selection.value.size) ? sentenceList(lab, typed.value, isForAuthor) : nothing}`;
};
