import { computed, signal, untracked } from "@preact/signals-core";
import { METHODS } from "#catalogue";
import { viewKey } from "../../formats/recording-file.js";
import { haveSameStart, mapOf } from "../../model/recipe.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

const OF_METHODS = new Set(Object.values(METHODS).flatMap(({ views }) => views));

/**
 * Keeps asking the engine about the map on screen, until the scope closes.
 * @param {Lab} lab @param {Scope} scope @param {string} name of a view
 * @param {() => Record<string, unknown> | null} argumentsNow null while there is nothing to ask
 * @param {number} [ownMap] where it is not about the map that panels describe
 * @returns {Signal<any>} the latest answer for this run, with the `frame` and `map` it is about
 */
export function engineView(lab, scope, name, argumentsNow, ownMap) {
  const result = signal(/** @type {any} */ (null));
  scope.watch(() => {
    const [frame, map, asked] = [
      lab.state.frame.value,
      ownMap ?? lab.state.activeMap.value,
      argumentsNow(),
    ];
    const last = result.peek();
    if (!frame || !asked || (last && (last.map !== map || !haveSameStart(last.frame, frame))))
      result.value = null;
    // A view that the method lacks is about to be closed.
    const method =
      frame && METHODS[mapOf(frame, Math.min(map, frame.maps.length - 1)).settings.algorithm];
    const isLacking = OF_METHODS.has(name) && !method?.views.includes(name);
    if (!frame?.maps[map] || !asked || isLacking) return lab.ask(result, null);
    /** @param {object} reply */
    const answer = (reply) => {
      // An answer about the step before is better than none, but never one about another run.
      const shown = lab.state.frame.peek();
      if (shown && haveSameStart(frame, shown)) result.value = { ...reply, frame, map };
    };
    const recorded = frame.recorded?.views?.[viewKey(name, asked, map)];
    if (recorded) answer(recorded);
    lab.ask(result, recorded ? null : { frame, map, name, asked, answer });
  });
  scope.onClose(() => lab.ask(result, null));
  return result;
}

/** @type {WeakMap<object, number>} */
const tickets = new WeakMap();
let lastTicket = 0;

/**
 * Asks a question once, however the map moves. Python takes long work up again after each step.
 * @param {Lab} lab @param {Scope} scope @param {string} name
 * @param {import("@preact/signals-core").ReadonlySignal<object | null>} question another object is another question
 * @param {() => void} [giveUp] withdraws the question when the user cancels, so that the view can stay open
 * @returns {import("@preact/signals-core").ReadonlySignal<any>} its answer, or null
 */
export function lastingView(lab, scope, name, question, giveUp) {
  const last = signal(/** @type {{ question: object, reply: object } | null} */ (null));
  const result = computed(
    () => (last.value?.question === question.value ? last.value?.reply : null) ?? null,
  );
  scope.watch(() => {
    const now = question.value;
    const frame = now && !result.value && lab.state.frame.value;
    if (!now || !frame) return lab.ask(last, null);
    if (!tickets.has(now)) tickets.set(now, ++lastTicket);
    /** @param {object} reply */
    const answer = (reply) => {
      last.value = { question: now, reply };
    };
    const asked = { ...now, ticket: tickets.get(now) };
    lab.ask(last, { frame, map: lab.state.activeMap.peek(), name, asked, answer, giveUp });
  });
  scope.onClose(() => lab.ask(last, null));
  return result;
}

/** For a button's question: gives a function that asks it, and takes what to do with the answer. @param {Lab} lab @param {Scope} scope @param {string} name */
export function asker(lab, scope, name) {
  const question = signal(/** @type {object | null} */ (null));
  const withdraw = () => {
    question.value = null;
  };
  const answer = lastingView(lab, scope, name, question, withdraw);
  /** @type {(reply: any) => void} */
  let use;
  scope.watch(() => {
    lab.state.groupsKey.value; // An answer about other data is of no use.
    withdraw();
  });
  scope.watch(() => {
    const reply = answer.value;
    if (reply) untracked(() => use(reply));
  });
  /** @param {object} asked @param {typeof use} onAnswer */
  return (asked, onAnswer) => {
    use = onAnswer;
    question.value = asked;
  };
}
