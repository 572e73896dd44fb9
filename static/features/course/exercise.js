/** One exercise: its question, the student's answer, and what Python makes of it. */
import { computed, signal, untracked } from "@preact/signals-core";
import { range } from "d3-array";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { say } from "../../locales/say.js";
import { beside, picture } from "./picture.js";
import { ask, inTurn, trouble, verdict } from "./python.js";

/** @import { Question, Verdict } from "#protocol" */
/** @import { Scope } from "../../ui/component.js" */
/** @import { Work } from "./work.js" */

const MOST_PANES = 5;

/**
 * A map of the student's own to make. It starts where a careless reader would see clumps.
 * @param {number[][]} rows
 */
function explorer(rows) {
  const lab = /** @type {import("../../app/lab-element.js").LabElement} */ (
    document.createElement("tsne-lab")
  );
  lab.setAttribute("mode", "exercise");
  lab.setAttribute("controls", "run perplexity");
  // Setting it up would stop a run that was started meanwhile.
  lab.inert = true;
  lab
    .load(rows)
    .then(() => lab.set({ perplexity: 2, init: "random", speed: "max" }))
    .then(() => lab.step(0))
    .catch(() => {}) // The element shows its own failures.
    .finally(() => {
      lab.inert = false;
    });
  return lab;
}

/**
 * On a phone it may lie below the screen. A student who has scrolled on is left there.
 * @param {HTMLFormElement} form
 */
function showVerdict(form) {
  const { top, bottom } = form.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight)
    requestAnimationFrame(() => form.nextElementSibling?.scrollIntoView({ block: "nearest" }));
}

/**
 * @param {Work} work
 * @param {Scope} scope
 * @param {DOMStringMap} options
 */
export function exercise(work, scope, { name = "", predict }) {
  const posed = signal(/** @type {(Question & { seed: string }) | null} */ (null));
  const judged = signal(/** @type {Verdict | null} */ (null));
  const problem = signal("");
  const attempts = computed(() => work.attempts(name));
  const isSolved = computed(() => attempts.value.some(({ isRight }) => isRight));
  /** @param {Error} error */
  const fail = (error) => {
    problem.value = error.message;
  };

  async function pose() {
    const seed = work.seed.peek();
    posed.value = judged.value = null;
    problem.value = "";
    const question = await inTurn(() => seed === work.seed.peek() && ask("pose", { name, seed }));
    if (!question || seed !== work.seed.peek()) return;
    const last = attempts.peek().at(-1);
    const lastVerdict = last ? await ask("judge", { name, seed, answer: last.answer }) : null;
    if (seed !== work.seed.peek()) return;
    posed.value = { ...question, seed };
    judged.value = lastVerdict;
  }
  /** What the card was last posed or judged for. An answer may also come from another tab. */
  let shown = "";
  const wanted = computed(() => JSON.stringify([work.seed.value, attempts.value.at(-1)?.answer]));
  scope.watch(() => {
    if (wanted.value === shown) return;
    shown = wanted.value;
    untracked(pose).catch(fail);
  });

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const seed = work.seed.peek();
    const answer = String(new FormData(form).get("answer") ?? "");
    const reply = await ask("judge", { name, seed, answer }).catch(fail);
    if (!reply || seed !== work.seed.peek()) return;
    judged.value = reply;
    showVerdict(form);
    if (!reply.isAnswer || isSolved.peek() || attempts.peek().at(-1)?.answer === answer) return;
    shown = JSON.stringify([seed, answer]);
    work.answer({ name, answer, isRight: reply.isRight });
  }

  /** @param {SubmitEvent} event */
  const onSubmit = (event) => work.waitFor(submit(event));

  const panes = computed(() => {
    const isRevealed = predict === undefined ? isSolved.value : attempts.value.length > 0;
    return [...(posed.value?.panes ?? []), ...((isRevealed && judged.value?.revealed) || [])];
  });
  const canvases = range(MOST_PANES).map((k) =>
    picture(scope, say("homework.picture"), "ABCD", beside, () => panes.value[k]),
  );
  const lab = computed(() => (posed.value?.rows.length ? explorer(posed.value.rows) : nothing));

  /** @param {Question} question */
  function fields({ choices }) {
    const last = untracked(() => attempts.value.at(-1)?.answer) ?? "";
    const label = predict === undefined ? say("homework.answer") : say("homework.prediction");
    if (!choices.length)
      return html`<label>${label} <input type="text" name="answer" size="8" autocomplete="off" value=${last}></label>`;
    return html`<fieldset ?data-short=${choices.length > 4}><legend class="unseen">${label}</legend>${choices.map(
      ([value, text]) =>
        html`<label><input type="radio" name="answer" value=${value} ?checked=${value === last}>${say(text)}</label>`,
    )}</fieldset>`;
  }

  function pictures() {
    if (!panes.value.length) return nothing;
    const waiting =
      predict === undefined ? say("homework.answer_first") : say("homework.predict_first");
    return html`<div class="panes">${panes.value.map((pane, k) => html`<figure><figcaption>${say(pane.title)}</figcaption>${canvases[k]}</figure>`)}
      ${panes.value.length < 2 ? html`<p class="covered">${waiting}</p>` : nothing}</div>`;
  }

  return () => {
    const question = posed.value;
    const reply = judged.value;
    if (!question)
      return problem.value
        ? trouble(problem.value, () => pose().catch(fail))
        : html`<p class="waiting">${say("homework.waiting")}</p>`;
    const isOpen = predict !== undefined && !attempts.value.length;
    const said = reply?.isAnswer
      ? verdict(reply.isRight, say(reply.message))
      : reply && html`<p class="verdict">${say(reply.message)}</p>`;
    return html`<p>${say(question.question)}</p>${pictures()}${lab.value}
      ${keyed(question.seed, html`<form @submit=${onSubmit}>${fields(question)}<button class="primary">${isOpen ? say("homework.reveal") : say("homework.check")}</button></form>`)}
      <div role="status">${said}</div>${trouble(problem.value, () => pose().catch(fail))}`;
  };
}
