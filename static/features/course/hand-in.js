/** A student's progress, and the one file that holds their work. */
import { html } from "lit-html";
import { EXERCISES, GIVEN, MAIN } from "#course";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { isLasting } from "../shared/lasting.js";

/** @import { Work } from "./work.js" */

/** @param {Work} work */
export function progress(work) {
  const parts = Object.keys(work.code.value);
  return say("homework.progress", {
    solved: new Set(work.entries.value.filter(({ isRight }) => isRight).map(({ name }) => name))
      .size,
    exercises: EXERCISES.length,
    passed: parts.filter((part) => work.hasPassed(part)).length,
    parts: parts.length,
  });
}

/** JSON's strings are Python's too, so what was typed stays text. @param {Work} work */
function script(work) {
  const answers = EXERCISES.map((name, k) => {
    const attempts = work.attempts(name);
    const mark = attempts.some(({ isRight }) => isRight)
      ? say("homework.solved")
      : say("homework.unsolved");
    return `    "${name}": ${JSON.stringify(attempts.map(({ answer }) => answer))},  # ${k + 1}: ${mark}\n`;
  });
  const head = `# ${progress(work)}\n# ${say("homework.file_note")}`;
  const record = `NAME = ${JSON.stringify(work.name.value)}\nSEED = ${JSON.stringify(work.seed.value)}\nANSWERS = {\n${answers.join("")}}`;
  const pieces = [`${head}\n${record}`, GIVEN, ...Object.values(work.code.value), MAIN];
  return `${pieces.map((piece) => piece.trim()).join("\n\n\n")}\n`;
}

/** @param {Work} work */
export function whereKept(work) {
  if (!work.isKept.value) return say("homework.not_kept");
  return isLasting.value ? say("homework.kept") : say("homework.kept_for_now");
}

/** @param {Work} work */
export function handIn(work) {
  function save() {
    const name = (work.name.peek() || work.seed.peek()).replace(/[^\p{L}\p{N}]+/gu, "_");
    download(new Blob([script(work)], { type: "text/x-python" }), `tsne_${name}.py`);
  }
  return () =>
    html`<p>${progress(work)}</p><div class="actions">${button(say("homework.download"), save, { primary: true })}<span class="about">${whereKept(work)}</span></div>`;
}
