/** The course's script. course.html says which widget goes where. */
import "./element.js";
import { render } from "lit-html";
import { answerKey } from "../features/course/answer-key.js";
import { codePart } from "../features/course/code-part.js";
import { exercise } from "../features/course/exercise.js";
import { handIn, seedField } from "../features/course/hand-in.js";
import { ownRun } from "../features/course/own-run.js";
import { Work } from "../features/course/work.js";
import { keepOffline } from "../features/offline/offline.js";
import { Scope } from "../ui/component.js";

/** @type {Record<string, (work: Work, scope: Scope, options: DOMStringMap) => () => unknown>} */
const WIDGETS = { seedField, exercise, codePart, ownRun, handIn, answerKey };

const work = new Work();
const scope = new Scope();
document.querySelector(".fallback")?.remove();
addEventListener("load", keepOffline);
addEventListener("beforeunload", (event) => work.isKept.value || event.preventDefault());
await work.keep();
for (const place of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll("[data-widget]")
)) {
  const view = WIDGETS[String(place.dataset.widget)](work, scope, place.dataset);
  scope.watch(() => {
    render(view(), place);
  });
}
