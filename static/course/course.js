/** The course's script. course.html says which widget goes where. */
import { render } from "lit-html";
import { keepOffline } from "../page/offline.js";
import { Scope } from "../widgets/component.js";
import { answerKey } from "./answer-key.js";
import { codePart } from "./code-part.js";
import { exercise } from "./exercise.js";
import { handIn, seedField } from "./hand-in.js";
import { ownRun } from "./own-run.js";
import { Work } from "./work.js";

/** @type {Record<string, (work: Work, scope: Scope, options: DOMStringMap) => () => unknown>} */
const WIDGETS = { seedField, exercise, codePart, ownRun, handIn, answerKey };

const [work, scope] = [new Work(), new Scope()];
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
