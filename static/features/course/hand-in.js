/** The student's name, their progress, and the one file that holds their work. */
import { html, nothing } from "lit-html";
import { EXERCISES, GIVEN, MAIN } from "#course";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { inputOf } from "../../ui/format.js";
import { isLasting } from "../shared/lasting.js";

/** @import { Work } from "./work.js" */

const LONGEST_NAME = 80;

/** @param {Work} work */
function progress(work) {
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
    const mark = attempts.at(-1)?.isRight ? say("homework.solved") : say("homework.unsolved");
    return `    "${name}": ${JSON.stringify(attempts.map(({ answer }) => answer))},  # ${k + 1}: ${mark}\n`;
  });
  const head = `# ${progress(work)}\n# ${say("homework.file_note")}`;
  const record = `NAME = ${JSON.stringify(work.name.value)}\nSEED = ${JSON.stringify(work.seed.value)}\nANSWERS = {\n${answers.join("")}}`;
  const pieces = [`${head}\n${record}`, GIVEN, ...Object.values(work.code.value), MAIN];
  return `${pieces.map((piece) => piece.trim()).join("\n\n\n")}\n`;
}

/** @param {Work} work */
function whereKept(work) {
  if (!work.hasStorage.value) return say("homework.not_kept");
  return isLasting.value ? say("homework.kept") : say("homework.kept_for_now");
}

/** @param {Work} work */
export function nameField(work) {
  /** @param {Event} event */
  async function change(event) {
    const field = inputOf(event);
    if (field.value.trim()) await work.signIn(field.value.trim());
    field.value = work.name.peek();
  }
  const clear = () => confirm(say("homework.sure")) && work.signOut(true);
  return () => {
    const name = work.name.value;
    const seed = work.seed.value;
    return html`<div class="actions"><label>${say("homework.name")} <input type="text" maxlength=${LONGEST_NAME} .value=${name} @change=${change}></label>
        ${name ? button(say("homework.sign_out"), () => work.signOut(false)) : nothing}${button(say("homework.clear"), clear)}</div>
      <p class="about">${progress(work)} ${name && name !== seed ? say("homework.own_seed", { seed }) : nothing} ${whereKept(work)}</p>`;
  };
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
