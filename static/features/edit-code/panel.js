/** t-SNE in one file to read, and the engine's own functions to change. */

import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { METHODS } from "#catalogue";
import { FORMULAS, TEXTBOOK } from "#sources";
import { say } from "../../locales/say.js";
import { mapOf, NO_EDITS } from "../../model/recipe.js";
import { button, toggle } from "../../ui/controls.js";
import { createEditor } from "../../ui/editor.js";
import { finePrint } from "../shared/fine-print.js";
import { keptNote } from "../shared/kept-note.js";
import { choiceName } from "../shared/wording.js";
import { typedCodeOf } from "./typed-code.js";

export { default as styles } from "./edit-code.css";

/** @import { Edits, Frame } from "../../model/recipe.js" */
/** @import { Component } from "../shared/component.js" */

const THE_BOOK = "textbook";

/**
 * @param {Edits} edits
 * @param {string} name
 */
const without = (edits, name) =>
  Object.fromEntries(Object.entries(edits).filter(([key]) => key !== name));

/**
 * What part a piece of code has in the map on screen.
 * @param {Frame | null} frame
 * @param {number} map
 * @param {string} name
 * @param {string | undefined} typed the code in sight
 */
function roleOf(frame, map, name, typed) {
  const shown = frame && mapOf(frame, map);
  if (name === THE_BOOK) {
    const text = say("code.textbook");
    return shown && !shown.isBaseline
      ? `${text} ${say("advanced.method", { method: choiceName(shown.used.method) })}`
      : text;
  }
  if (!frame || !shown?.used.code || shown.isBaseline || frame.unrunCode)
    return say("code.unknown");
  const how = shown.used.code[name];
  if (!how) return name === "repulsion" ? say("code.unused_push") : say("code.unused");
  if (name in frame.edits)
    return frame.edits[name] === typed ? say("code.yours") : say("code.yours_earlier");
  return how === "compiled" ? say("code.compiled") : say("code.numpy");
}

/** @type {Component} */
export default function pythonPanel(lab, scope) {
  const { frame, edits, editError, activeMap } = lab.state;
  const typedCode = typedCodeOf(lab);
  const picked = signal(editError.peek()?.edit ?? "");
  /** One step follows the textbook, so a method that has the one has the other. */
  const own = computed(() => {
    const { views, formulas } = METHODS[lab.state.algorithm.value];
    return views.includes("step") ? [THE_BOOK, ...formulas] : formulas;
  });
  /** The first of those, unless the reader has code of their own. */
  const chosen = computed(() => {
    const isOwn = (/** @type {string} */ name) => own.value.includes(name);
    return [picked.value, ...Object.keys(typedCode.value)].find(isOwn) ?? own.value[0];
  });
  const editor = signal(/** @type {ReturnType<typeof createEditor> | null} */ (null));
  const running = computed(() => frame.value?.edits ?? NO_EDITS);
  const role = computed(() =>
    roleOf(frame.value, activeMap.value, chosen.value, typedCode.value[chosen.value]),
  );
  const inUse = computed(() => frame.value?.used[activeMap.value]?.code);
  /** @param {string} name */
  const sourceOf = (name) => FORMULAS[name] ?? TEXTBOOK;

  function apply() {
    const name = chosen.peek();
    const code = typedCode.peek()[name];
    const others = without(edits.peek(), name);
    lab.applyEdits(code === undefined ? others : { ...others, [name]: code });
  }
  function restore() {
    picked.value = chosen.peek();
    typedCode.value = without(typedCode.peek(), chosen.peek());
    apply();
  }

  scope.watch(() => {
    const name = chosen.value;
    const { root } = lab;
    if (!root) return;
    /** @param {string} code */
    const onChange = (code) => {
      picked.value = name;
      typedCode.value =
        code === sourceOf(name).code
          ? without(typedCode.peek(), name)
          : { ...typedCode.peek(), [name]: code };
    };
    const made = createEditor({
      code: typedCode.peek()[name] ?? sourceOf(name).code,
      label: say("code.label", { name }),
      root,
      onChange: name === THE_BOOK ? undefined : onChange,
      onApply: apply,
      onLeave: () =>
        /** @type {HTMLElement | null} */ (root.querySelector(".panel .primary"))?.focus(),
    });
    editor.value = made;
    return made.destroy;
  });
  // Restore and scenes change the text too. Apply must only ever run what is in sight.
  scope.watch(() =>
    editor.value?.show(typedCode.value[chosen.peek()] ?? sourceOf(chosen.peek()).code),
  );
  scope.watch(() => {
    const error = editError.value;
    if (error?.line && error.edit === chosen.peek()) editor.value?.goToLine(error.line);
  });

  /** How the text in sight stands to the map on screen. @param {string} name */
  function standing(name) {
    const [typed, wanted, used] = [typedCode, edits, running].map((code) => code.value[name]);
    if (wanted !== used) return say("code.starting");
    if (typed !== used) return typed === undefined ? say("code.earlier") : say("code.not_applied");
    if (typed === undefined) return sourceOf(name).file;
    const hasFailed = [name, ""].some((edit) => edit === editError.value?.edit);
    return hasFailed ? say("code.failed") : say("code.running");
  }

  function failure() {
    const error = editError.value;
    if (!error) return nothing;
    const values = {
      ...error,
      formula: error.edit ? say(`formula.${error.edit}`) : say("map.edited"),
    };
    return html`<p class="message error" role="alert">${error.line ? say("code.error_at", values) : say("code.error", values)}</p>`;
  }

  return () => {
    const name = chosen.value;
    const typed = typedCode.value;
    const isOffered = (/** @type {string} */ key) =>
      key === name || key in typed || key in edits.value || !inUse.value || key in inUse.value;
    const names = own.value.filter((key) => key === THE_BOOK || isOffered(key));
    const stop = button(say("code.stop"), () => lab.stopEdits(), {
      disabled: !Object.keys(edits.value).length,
    });
    return html`<div class="choices functions small" role="group" aria-label=${say("code.functions")}>${names.map(
      (key) =>
        toggle(say(`formula.${key}`) + (key in typed ? "*" : ""), key === name, () => {
          picked.value = key;
        }),
    )}</div>
      ${finePrint(lab, role.value)}
      <div class="editor grows boxed">${editor.value?.dom}</div>
      ${failure()}
      <div class="row small">
        ${
          name === THE_BOOK
            ? nothing
            : html`${button(say("code.apply"), apply, { primary: true })}${stop}
        ${button(say("code.restore"), restore, { disabled: !(name in edits.value) && !(name in typed) })}`
        }
        <span class="soft stretch" role="status">${standing(name)}</span>
      </div>
      ${name === THE_BOOK ? nothing : html`<div class="row spread small"><span class="soft for-keyboards">${say("code.keys")}</span>${Object.keys(typed).length ? keptNote(lab, "code") : nothing}</div>`}`;
  };
}
