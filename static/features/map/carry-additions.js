/** A file that was corrected or added to gets its earlier version's groups and sentences. */
import { computed, untracked } from "@preact/signals-core";
import { say } from "../../locales/say.js";
import { carriedTo, hasUsersWords } from "../../model/additions.js";
import { PASTED } from "../../session/table-files.js";

/** @import { OwnData } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

/** Pasted text and a script's rows all have one name. @param {OwnData} own */
const hasOwnName = ({ source, pictures }) =>
  source ? source.files[0].type !== PASTED : !!pictures;

/**
 * @param {Lab} lab
 * @param {OwnData} own
 * @returns {string} what to tell the user, if anything
 */
export function carryAdditions({ additions }, own) {
  const earlier = additions.all.peek().filter(hasUsersWords).reverse();
  const namesakes = earlier.filter(({ name }) => name === own.name);
  for (const from of new Set([...namesakes, ...earlier])) {
    const carried = carriedTo(from, own);
    if (!carried) continue;
    additions.put(carried.additions);
    const values = { name: from.name, rows: carried.absent };
    return say(carried.absent ? "groups.carried_in_part" : "groups.carried", values);
  }
  return namesakes.length && hasOwnName(own) ? say("groups.not_carried", { name: own.name }) : "";
}

/**
 * @param {Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 */
export function followVersions(lab, scope) {
  const { state, additions } = lab;
  const bare = computed(() => {
    const own = state.frame.value?.own;
    return own && own === state.table.value && !additions.current.value ? own : null;
  });
  scope.watch(() => {
    const own = bare.value;
    const text = own && untracked(() => carryAdditions(lab, own));
    if (text) queueMicrotask(() => lab.notify([state.notice.peek()?.text, text].join(" ").trim()));
  });
}
