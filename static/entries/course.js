/** The course's script. course.html says which widget goes where. */
import "./element.js";
import { effect, untracked } from "@preact/signals-core";
import { render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { answerKey } from "../features/course/answer-key.js";
import { codePart } from "../features/course/code-part.js";
import { exercise } from "../features/course/exercise.js";
import { handIn } from "../features/course/hand-in.js";
import { marks } from "../features/course/marks.js";
import { nameField } from "../features/course/name-field.js";
import { ownRun } from "../features/course/own-run.js";
import { Work } from "../features/course/work.js";
import { keepOffline } from "../features/offline/offline.js";
import { Scope } from "../ui/component.js";

/** @typedef {Record<string, (work: Work, scope: Scope, options: DOMStringMap) => () => unknown>} Widgets */
/** @type {Widgets} */
const OF_A_STUDENT = { exercise, codePart, ownRun };
/** @type {Widgets} */
const OF_THE_PAGE = { nameField, handIn, answerKey, marks };

const work = new Work();

/**
 * @param {Widgets} widgets
 * @returns {() => void} takes them away
 */
function show(widgets) {
  const scope = new Scope();
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-widget]")
  )) {
    const view = widgets[String(place.dataset.widget)]?.(work, scope, place.dataset);
    if (view)
      scope.watch(() => {
        render(keyed(scope, view()), place);
      });
  }
  return () => scope.close();
}

document.querySelector(".fallback")?.remove();
addEventListener("load", keepOffline);
addEventListener("beforeunload", (event) => work.isAtRisk.value && event.preventDefault());
await work.keep();
show(OF_THE_PAGE);
// Each student gets new editors, as Undo would bring the last one's code back.
effect(() => {
  work.turn.value;
  return untracked(() => show(OF_A_STUDENT));
});
