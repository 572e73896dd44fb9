/** Marks the files that students handed in. It reads their answers as text, and runs none of their code. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { EXERCISES } from "#course";
import { textToCsv } from "../../formats/csv.js";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { inputOf } from "../../ui/format.js";
import { ask } from "./python.js";

/** @typedef {{ file: string, name: string, seed: string, tries?: number[] }} Marked with no `tries`, it couldn't be read */

const LARGEST_FILE = 1e6;

/**
 * The value that a line of the file gives, as the page wrote it: JSON is Python too.
 * @param {string} text
 * @param {string} start
 */
function valueAfter(text, start) {
  const line = text.split(/\r\n?|\n/).find((each) => each.trimStart().startsWith(start));
  const written = line
    ?.trim()
    .slice(start.length)
    .replace(/,\s*(#[^"]*)?$/, "");
  return written === undefined ? undefined : JSON.parse(written);
}

/**
 * @param {File} file
 * @returns {Promise<Marked>}
 */
async function mark(file) {
  let asked;
  try {
    const text = await file.slice(0, LARGEST_FILE).text();
    const seed = valueAfter(text, "SEED = ").toString();
    const answers = EXERCISES.map((name) => (valueAfter(text, `"${name}": `) ?? []).map(String));
    asked = { seed, answers, name: String(valueAfter(text, "NAME = ") || seed) };
  } catch {
    return { file: file.name, name: "", seed: "" };
  }
  const { name, seed, answers } = asked;
  return { file: file.name, name, seed, tries: await ask("mark", { seed, answers }) };
}

/** @param {Marked} marked */
function cellsOf({ file, name, seed, tries }) {
  if (!tries) return [file, "", "", say("homework.unreadable")];
  const solved = tries.filter(Boolean).length;
  const atOnce = tries.filter((count) => count === 1).length;
  return [file, name, seed, solved, atOnce, ...tries.map((count) => count || "")].map(String);
}

/**
 * @param {unknown} _work
 * @param {import("../../ui/component.js").Scope} scope
 */
export function marks(_work, scope) {
  const marked = signal(/** @type {Marked[]} */ ([]));
  const waiting = signal(0);
  const problem = signal("");
  const heads = ["file", "name", "seed", "solved", "first_try"].map((name) =>
    say(`homework.mark.${name}`),
  );

  /** @param {File[]} files */
  async function add(files) {
    waiting.value += files.length;
    for (const file of files) {
      try {
        const row = await mark(file);
        const isSame = (/** @type {Marked} */ other) =>
          String(cellsOf(other)) === String(cellsOf(row));
        if (!marked.peek().some(isSame)) marked.value = [...marked.peek(), row];
      } catch (error) {
        problem.value = /** @type {Error} */ (error).message;
      }
      waiting.value--;
    }
  }
  scope.listen(
    document,
    "dragover",
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
  scope.listen(document, "drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    add([...event.dataTransfer.files]);
    document.querySelector("#marks")?.scrollIntoView();
  });
  const save = () =>
    download(
      textToCsv([[...heads, ...EXERCISES], ...marked.peek().map(cellsOf)]),
      "tsne-marks.csv",
    );

  return () => html`<div class="actions"><label>${say("homework.handed_in")}
        <input type="file" multiple accept=".py" @change=${(/** @type {Event} */ event) => add([...(inputOf(event).files ?? [])])}></label>
      ${button(say("homework.save_marks"), save, { disabled: !marked.value.length || waiting.value > 0 })}
      <span class="about" role="status">${problem.value || (waiting.value ? say("homework.marking", { count: waiting.value }) : nothing)}</span></div>
    ${
      marked.value.length
        ? html`<div class="marks" tabindex="0" role="group" aria-label=${say("homework.marks")}><table>
      <thead><tr>${[...heads, ...EXERCISES.map((_, k) => k + 1)].map((head) => html`<th>${head}</th>`)}</tr></thead>
      <tbody>${marked.value.map((row) => html`<tr>${cellsOf(row).map((cell) => html`<td><bdi>${cell}</bdi></td>`)}</tr>`)}</tbody></table></div>`
        : nothing
    }`;
}
