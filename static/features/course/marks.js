/** Marks the files that students handed in. It reads their answers as text, and runs none of their code. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { EXERCISES } from "#course";
import { textToCsv } from "../../formats/csv.js";
import { SPACE_IN_A_NAME } from "../../formats/migrate-kept.js";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { inputOf } from "../../ui/format.js";
import { ask } from "./python.js";

/**
 * @typedef {object} Marked
 * @property {string} file
 * @property {string} name
 * @property {string} seed
 * @property {number[] | string} tries or why there are none
 */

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

/** Throws if the page didn't write it. @param {string} text */
function read(text) {
  const name = valueAfter(text, "NAME = ");
  const seed = valueAfter(text, "SEED = ").toString();
  const answers = EXERCISES.map((exercise) => valueAfter(text, `"${exercise}": `));
  if (!answers.some(Boolean)) throw new Error(say("homework.unreadable"));
  return {
    name: String(name || seed),
    // Files with no NAME are from when the spaces in a Korean, Chinese or Japanese seed counted.
    seed: name === undefined ? seed.replace(SPACE_IN_A_NAME, "\u2060") : seed,
    answers: answers.map((given) => (given ?? []).map(String)),
  };
}

/**
 * @param {string} file
 * @param {string} text
 * @returns {Promise<Marked>}
 */
async function mark(file, text) {
  let handed;
  try {
    handed = read(text);
  } catch {
    return { file, name: "", seed: "", tries: say("homework.unreadable") };
  }
  const { name, seed, answers } = handed;
  const tries = await ask("mark", { seed, answers }).catch((error) =>
    say("homework.not_marked", { problem: error.message }),
  );
  return { file, name, seed, tries };
}

/** @param {Marked} marked */
function cellsOf({ file, name, seed, tries }) {
  if (typeof tries === "string") return [file, name, seed, tries];
  const solved = tries.filter(Boolean).length;
  const atOnce = tries.filter((count) => count === 1).length;
  return [file, name, seed, solved, atOnce, ...tries.map((count) => count || "")].map(String);
}

/**
 * @param {unknown} _work
 * @param {import("../../ui/component.js").Scope} scope
 */
export function marks(_work, scope) {
  /** By each file's name and text, so that one that is given again replaces its row. */
  const byFile = signal(/** @type {Map<string, Marked>} */ (new Map()));
  const marked = computed(() => [...byFile.value.values()]);
  const waiting = signal(0);
  const heads = ["file", "name", "seed", "solved", "first_try"].map((name) =>
    say(`homework.mark.${name}`),
  );

  /** @param {File[]} files */
  async function add(files) {
    waiting.value += files.length;
    for (const file of files) {
      const text = await file
        .slice(0, LARGEST_FILE)
        .text()
        .catch(() => ""); // A folder has none.
      const row = await mark(file.name, text);
      byFile.value = new Map(byFile.peek()).set(`${file.name}\n${text}`, row);
      waiting.value--;
    }
  }

  /** @param {Event} event */
  function choose(event) {
    const field = inputOf(event);
    add([...(field.files ?? [])]);
    // Or choosing the same files again would do nothing.
    field.value = "";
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
        <input type="file" multiple accept=".py" @change=${choose}></label>
      ${button(say("homework.save_marks"), save, { disabled: !marked.value.length || waiting.value > 0 })}
      <span class="about" role="status">${waiting.value ? say("homework.marking", { count: waiting.value }) : nothing}</span></div>
    ${
      marked.value.length
        ? html`<div class="marks" tabindex="0" role="group" aria-label=${say("homework.marks")}><table>
      <thead><tr>${[...heads, ...EXERCISES.map((_, k) => k + 1)].map((head) => html`<th>${head}</th>`)}</tr></thead>
      <tbody>${marked.value.map((row) => html`<tr>${cellsOf(row).map((cell) => html`<td><bdi>${cell}</bdi></td>`)}</tr>`)}</tbody></table></div>`
        : nothing
    }`;
}
