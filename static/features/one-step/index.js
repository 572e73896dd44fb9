/** One step of t-SNE on six points, stage by stage. It stands in for the map while it is open. */

import { batch, computed, untracked } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { BOARDS } from "#blackboard";
import { TEXTBOOK } from "#sources";
import { say } from "../../locales/say.js";
import { button, slider } from "../../ui/controls.js";
import { reducedMotion } from "../../ui/preferences.js";
import { scenesOf } from "../scenes/scenes.js";
import { askEngine } from "../shared/ask-engine.js";
import { perLab } from "../shared/per-lab.js";
import { standInForMap } from "../shared/stand-in.js";
import { boards } from "./boards.js";
import { workingOf } from "./formulas.js";
import { numbers } from "./numbers.js";
import { LAST_TRY, STAGES, Walk } from "./walk.js";

export { default as styles } from "./one-step.css";

/** @import { Component } from "../shared/component.js" */

const TRY_MS = 550;
const BOOK = TEXTBOOK.code.split("\n");
/** The reader's place outlasts a look at another view. */
const walkOf = perLab(() => new Walk());

/** The lines that begin so, lit, under the name of their function. @param {string[]} beginnings */
function excerpt(beginnings) {
  const lit = beginnings.map((text) => BOOK.findIndex((line) => line.trimStart().startsWith(text)));
  const head = BOOK.findLastIndex((line, k) => k < lit[0] && line.startsWith("def "));
  /**
   * @param {number} k
   * @param {unknown} text
   */
  const row = (k, text) => html`<span class="soft">${k + 1}</span>${text}`;
  return html`<figure class="excerpt"><figcaption class="soft">${TEXTBOOK.file}</figcaption>
    ${row(head, html`<code class="soft">${BOOK[head].split("(")[0]}(…):</code>`)}${lit.map((k) => row(k, html`<mark><code>${BOOK[k].trim()}</code></mark>`))}</figure>`;
}

/**
 * @param {Walk} walk
 * @param {{ turn(direction: number): boolean, move(): void, reset(): void }} actions
 * @param {boolean} isLast whether there is nothing more to turn to
 */
function controls(walk, { turn, move, reset }, isLast) {
  const stage = walk.stage.value;
  const onward = !isLast
    ? button(say("step.next"), () => turn(1), { primary: true })
    : button(say("step.take"), move, { primary: true });
  return html`<div class="buttons">${onward}${button(say("step.back"), () => turn(-1), { disabled: !stage })}${button(say("button.reset"), reset)}</div>
    ${slider({ label: say("setting.perplexity"), value: walk.setup.value.perplexity, low: 1.5, high: 4.5, step: 0.1, onInput: (perplexity) => walk.change({ perplexity }) })}`;
}

/** @type {Component} */
export default function oneStep(lab, scope) {
  const walk = walkOf(lab);

  const named = computed(() => lab.state.settings.value.stage - 1);
  const beat = computed(() => lab.state.settings.value.beat);
  const scenes = scenesOf(lab);
  const isOfScene = computed(() => scenes.showing.value?.frame.settings.panel === "step");
  /** On a slide, each stage shows its picture first. */
  const hasBeats = computed(() => lab.view.presenting.value || isOfScene.value);
  scope.watch(() => {
    const now = beat.value;
    untracked(() => walk.goToBeat(now));
  });
  scope.watch(() => {
    scenes.place.value; // A scene's notes are about the points as they first were.
    if (isOfScene.peek()) untracked(() => walk.startAgain(named.peek(), beat.peek()));
  });
  scope.watch(() => {
    const stage = named.value;
    if (stage !== walk.stage.peek()) untracked(() => walk.goTo(stage));
  });
  scope.watch(() => {
    const stage = walk.stage.value;
    if (stage !== named.peek()) untracked(() => lab.set({ stage: stage + 1 }));
  });
  /** @param {number} direction */
  function turn(direction) {
    const next = beat.peek() + direction;
    const canMove = walk.stageName === "move" && walk.moves >= 0;
    return batch(() => {
      if (hasBeats.peek() && next >= 0 && next <= (canMove ? BOARDS.length : 1))
        lab.set({ beat: next });
      else if (!walk.goTo(walk.stage.peek() + direction)) return false;
      else if (hasBeats.peek()) lab.set({ beat: direction > 0 ? 0 : 1 });
      return true;
    });
  }
  function move() {
    if (walk.moves >= 0 && BOARDS[walk.moves + 1]) lab.set({ beat: walk.moves + 2 });
    else walk.change({ map: walk.board.peek().moved });
  }
  function reset() {
    lab.set({ beat: 0 });
    walk.startAgain();
  }

  const answer = askEngine(lab, scope, "step", () => (walk.moves >= 0 ? null : walk.setup.value));
  scope.watch(() => {
    if (answer.value && untracked(() => walk.moves) < 0) walk.board.value = answer.value;
  });
  scope.watch(() => {
    if (walk.moves >= 0) return;
    lab.touch();
    if (!lab.state.frame.peek()) queueMicrotask(() => lab.step(0));
  });
  scope.watch(() => {
    if (!walk.isSearching.value || reducedMotion.matches) return;
    /** @param {number} j */
    const show = (j) => {
      walk.chosen.value = { ...walk.chosen.peek(), j };
      walk.isSearching.value = j < LAST_TRY;
    };
    show(0);
    const timer = setInterval(() => show(walk.chosen.peek().j + 1), TRY_MS);
    return () => clearInterval(timer);
  });

  const isPictureOnly = () => hasBeats.value && !beat.value;
  const stage = () =>
    html`<ol class="stages small">${STAGES.map(
      (name, k) =>
        html`<li><button type="button" aria-current=${k === walk.stage.value ? "step" : "false"} @click=${() => walk.goTo(k)}>${say(`step.short.${name}`)}</button></li>`,
    )}</ol>${boards(walk, lab.view.dark.value)}${lab.has("extras") ? html`<p class="hint small soft">${say("step.drag")}</p>` : nothing}`;
  standInForMap(lab, scope, {
    stage,
    controls: () =>
      controls(
        walk,
        { turn, move, reset },
        walk.stage.value === STAGES.length - 1 && !isPictureOnly(),
      ),
    walk: turn,
  });

  return () => {
    const { rows, lines } = workingOf(walk);
    const story = html`<h2>${walk.stage.value + 1}. ${say(`step.title.${walk.stageName}`)}</h2>
      <p class="small story">${say(`step.story.${walk.stageName}`, { perplexity: walk.board.value.perplexity, rate: walk.board.value.rate })}</p>`;
    if (isPictureOnly()) return story;
    return html`${story}
      ${numbers(walk)}
      <div class="working boxed">${rows.map((row) => html`<p>${row}</p>`)}</div>${lab.has("finePrint") ? excerpt(lines) : nothing}`;
  };
}
