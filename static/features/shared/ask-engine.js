/** How a feature asks Python about the map on screen. */
import { computed, signal, untracked } from "@preact/signals-core";
import { METHODS } from "#catalogue";
import { viewKey } from "../../formats/recording-file.js";
import { haveSameStart, mapOf } from "../../model/recipe.js";
import { differ } from "../../model/settings.js";

/** @import { ReadonlySignal } from "@preact/signals-core" */
/** @import { Answer, Asked, ViewName } from "#protocol" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Query } from "../../session/queries.js" */
/** @import { Scope } from "../../ui/component.js" */
/**
 * @template {ViewName} Name
 * @typedef {() => Asked<Name> | null} Question gives the arguments, or null if there is nothing to ask
 */
/** @typedef {{ frame: Frame, map: number }} About */
/**
 * An answer, with the map that it is about, unless it has its own use for those names.
 * One from a recording has plain arrays in place of typed ones.
 * @template {ViewName} Name
 * @typedef {Answer<Name> & Omit<About, keyof Answer<Name>>} MapAnswer
 */
/**
 * @template Kept
 * @typedef {object} Policy when to ask, and how long an answer holds
 * @property {ReadonlySignal<Kept | null>} answer
 * @property {() => Omit<Query, "name"> | null} nextQuery
 */

const VIEWS_OF_METHODS = new Set(Object.values(METHODS).flatMap(({ views }) => views));

/**
 * Keeps a question answered until the scope closes.
 * By default it is asked again for every frame, and the answer has the `frame` and `map` it is about.
 * @template {ViewName} Name
 * @template {boolean} [Once=false]
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {Name} name
 * @param {Question<Name>} question
 * @param {object} [options]
 * @param {Once} [options.once] asks once for each object that `question` gives, however the map moves
 * @param {number} [options.map] the map to ask about, if not the one that the panels describe
 * @param {() => void} [options.onCancel] withdraws the question when the user cancels, so that the view can stay open
 */
export function askEngine(lab, scope, name, question, { once, map, onCancel } = {}) {
  const whichMap = () => map ?? lab.state.activeMap.value;
  const { answer, nextQuery } = once
    ? oncePerQuestion(lab, question, whichMap)
    : everyFrame(lab, question, whichMap, name);
  scope.watch(() => {
    const query = nextQuery();
    lab.ask(answer, query && { ...query, name, giveUp: onCancel });
  });
  scope.onClose(() => lab.ask(answer, null));
  return /** @type {ReadonlySignal<(Once extends true ? Answer<Name> : MapAnswer<Name>) | null>} */ (
    answer
  );
}

/**
 * `askEngine` for a button: gives a function that asks, and takes what to do with the answer.
 * @template {ViewName} Name
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {Name} name
 */
export function askOnDemand(lab, scope, name) {
  const question = signal(/** @type {Asked<Name> | null} */ (null));
  const withdraw = () => {
    question.value = null;
  };
  const answer = askEngine(lab, scope, name, () => question.value, {
    once: true,
    onCancel: withdraw,
  });
  /** @type {(reply: Answer<Name>) => void} */
  let use;
  scope.watch(() => {
    lab.state.dataKey.value; // An answer about other data is of no use.
    withdraw();
  });
  scope.watch(() => {
    const reply = answer.value;
    if (reply) untracked(() => use(reply));
  });
  /**
   * @param {Asked<Name>} asked
   * @param {typeof use} onAnswer
   */
  return (asked, onAnswer) => {
    use = onAnswer;
    question.value = asked;
  };
}

/**
 * @template {ViewName} Name
 * @param {Lab} lab
 * @param {Question<Name>} question
 * @param {() => number} whichMap
 * @param {Name} name
 * @returns {Policy<MapAnswer<Name>>}
 */
function everyFrame({ state }, question, whichMap, name) {
  const answer = signal(/** @type {MapAnswer<Name> | null} */ (null));
  /** That of the last answer. @type {About | undefined} */
  let last;
  function nextQuery() {
    const frame = state.frame.value;
    const map = whichMap();
    const asked = question();
    if (!frame || !asked || (last && (last.map !== map || !haveSameStart(last.frame, frame))))
      answer.value = null;
    if (!frame?.maps[map] || !asked) return null;
    // A view that the method lacks is about to be closed.
    const { views } = METHODS[mapOf(frame, map).settings.algorithm];
    if (VIEWS_OF_METHODS.has(name) && !views.includes(name)) return null;
    /** @param {Answer<Name>} reply */
    const accept = (reply) => {
      // An answer about the step before is better than none, but never one about another run.
      const shown = state.frame.peek();
      if (!shown || !haveSameStart(frame, shown)) return;
      last = { frame, map };
      answer.value = { ...last, ...reply };
    };
    // A scene's answers go by the classes that it showed.
    const isAsSaved = !differ(frame.settings, state.shown.peek(), ["color", "labels"]);
    const saved = frame.recorded?.views ?? (isAsSaved ? frame.answers : undefined);
    const recorded = saved?.[viewKey(name, asked, map)];
    if (!recorded) return { frame, map, asked, answer: accept };
    accept(/** @type {Answer<Name>} */ (recorded));
    return null;
  }
  return { answer, nextQuery };
}

/**
 * By its ticket, Python knows a question again, and takes long work up after each step.
 * @type {WeakMap<object, number>}
 */
const tickets = new WeakMap();
let lastTicket = 0;

/**
 * @template {ViewName} Name
 * @param {Lab} lab
 * @param {Question<Name>} question
 * @param {() => number} whichMap
 * @returns {Policy<Answer<Name>>}
 */
function oncePerQuestion({ state }, question, whichMap) {
  const current = computed(question);
  const last = signal(/** @type {{ question: object, reply: Answer<Name> } | null} */ (null));
  const answer = computed(
    () => (last.value?.question === current.value ? last.value?.reply : null) ?? null,
  );
  function nextQuery() {
    const now = current.value;
    const frame = now && !answer.value && state.frame.value;
    if (!now || !frame) return null;
    if (!tickets.has(now)) tickets.set(now, ++lastTicket);
    /** @param {Answer<Name>} reply */
    const accept = (reply) => {
      last.value = { question: now, reply };
    };
    const asked = { ...now, ticket: tickets.get(now) };
    return { frame, map: untracked(whichMap), asked, answer: accept };
  }
  return { answer, nextQuery };
}
