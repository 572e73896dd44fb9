/** The right answers for any seeds, for an instructor. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { EXERCISES } from "#course";
import { textToCsv } from "../../formats/csv.js";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { ask } from "./python.js";

const MOST_SEEDS = 500;

export function answerKey() {
  const keys = signal(/** @type {[string, Record<string, string>][]} */ ([]));
  const wanted = signal(0);
  const problem = signal("");
  let isStopping = false;
  const stop = () => {
    isStopping = true;
  };

  /** @param {SubmitEvent} event */
  async function make(event) {
    event.preventDefault();
    const text = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("seeds"));
    const seeds = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    problem.value =
      seeds.length && seeds.length <= MOST_SEEDS
        ? ""
        : say("homework.how_many", { most: MOST_SEEDS });
    if (problem.value) return;
    [keys.value, wanted.value] = [[], seeds.length];
    isStopping = false;
    try {
      for (const seed of seeds) {
        if (isStopping) break;
        keys.value = [...keys.peek(), [seed, await ask("answer_key", { seed })]];
      }
    } catch (error) {
      problem.value = /** @type {Error} */ (error).message;
    }
    wanted.value = 0;
  }

  function save() {
    const rows = keys.value.map(([seed, key]) => [seed, ...EXERCISES.map((name) => key[name])]);
    download(textToCsv([["seed", ...EXERCISES], ...rows]), "tsne-key.csv");
  }

  return () => html`<form @submit=${make}><label class="whole">${say("homework.seeds")}<textarea name="seeds" rows="3"></textarea></label>
      <button class="primary" ?disabled=${wanted.value > 0}>${say("homework.make_key")}</button>
      ${wanted.value ? button(say("homework.stop"), stop) : nothing}${button(say("homework.save_key"), save, { disabled: !keys.value.length || wanted.value > 0 })}
      <span class="about" role="status">${problem.value || (wanted.value ? say("homework.key_progress", { done: keys.value.length, all: wanted.value }) : nothing)}</span></form>
    ${keys.value.map(([seed, key]) => html`<details ?open=${keys.value.length === 1}><summary>${seed}</summary><ol class="references">${EXERCISES.map((name) => html`<li>${key[name]}</li>`)}</ol></details>`)}`;
}
