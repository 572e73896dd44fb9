/** The student's seed, their progress, and the one file that holds their work. */
import { html } from "lit-html";
import { EXERCISES, GIVEN, MAIN } from "#course";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { inputOf } from "../../ui/format.js";

/** @import { Work } from "./work.js" */

const LONGEST_SEED = 80;

/** @param {Work} work */
function progress(work) {
  const parts = Object.keys(work.code.value);
  return say("homework.progress", {
    solved: new Set(work.own.value.filter(({ isRight }) => isRight).map(({ name }) => name)).size,
    exercises: EXERCISES.length,
    passed: parts.filter((part) => work.hasPassed(part)).length,
    parts: parts.length,
  });
}

/** JSON's strings are Python's too, so what was typed stays text. @param {Work} work */
function script(work) {
  const answers = EXERCISES.map((name, k) => {
    const attempts = work.attempts(name);
    const mark = attempts.at(-1)?.isRight ? say("homework.solved") : say("homework.unsolved");
    return `    "${name}": ${JSON.stringify(attempts.map(({ answer }) => answer))},  # ${k + 1}: ${mark}\n`;
  });
  const head = `# ${progress(work)}\n# ${say("homework.file_note")}`;
  const record = `SEED = ${JSON.stringify(work.seed.value)}\nANSWERS = {\n${answers.join("")}}`;
  const pieces = [`${head}\n${record}`, GIVEN, ...Object.values(work.code.value), MAIN];
  return `${pieces.map((piece) => piece.trim()).join("\n\n\n")}\n`;
}

/** @param {Work} work */
const whereKept = (work) => (work.isKept.value ? say("homework.kept") : say("homework.not_kept"));

/** @param {Work} work */
export function seedField(work) {
  /** @param {Event} event */
  function change(event) {
    const field = inputOf(event);
    work.seed.value = field.value = field.value.trim() || work.seed.peek();
  }
  return () => html`<label>${say("homework.seed")} <input type="text" maxlength=${LONGEST_SEED} .value=${work.seed.value} @change=${change}></label>
    <p class="about">${progress(work)} ${whereKept(work)}</p>`;
}

/** @param {Work} work */
export function handIn(work) {
  const save = () => download(new Blob([script(work)], { type: "text/x-python" }), "my_tsne.py");
  return () =>
    html`<p>${progress(work)}</p><div class="actions">${button(say("homework.download"), save, { primary: true })}<span class="about">${whereKept(work)}</span></div>`;
}
