/** One of the four functions that a student writes, with its editor and its check. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { createEditor } from "../../ui/editor.js";
import { verdict } from "./python.js";
import { workshop } from "./workshop.js";

/**
 * @param {import("./work.js").Work} work
 * @param {import("../../ui/component.js").Scope} scope
 * @param {DOMStringMap} options
 */
export function codePart(work, scope, { name: part = "" }) {
  const result = signal({ hint: "", printed: "" });
  const own = computed(() => work.code.value[part]);

  async function check() {
    if (workshop.user.peek()) return;
    const code = work.code.peek();
    const turn = work.turn.peek();
    result.value = { hint: "", printed: "" };
    try {
      const { hint, printed } = await workshop.use(part, (call) =>
        call("check_code", { part, code }),
      );
      // Signing out can't wait for code that may never end, and the next student mustn't get it.
      if (turn !== work.turn.peek()) return;
      work.pass(part, hint ? "" : code[part]);
      result.value = { hint: hint ? say(hint) : "", printed };
    } catch (error) {
      result.value = { hint: /** @type {Error} */ (error).message, printed: "" };
    }
  }

  const editor = createEditor({
    code: own.peek(),
    label: say("homework.code_of", { part }),
    root: document,
    onChange(code) {
      if (code === own.peek()) return;
      work.write(part, code);
      workshop.boot();
    },
    onApply: check,
    onLeave: () => editor.dom.closest("[data-widget]")?.querySelector("button")?.focus(),
  });
  scope.watch(() => editor.show(own.value));

  return () => {
    const { hint, printed } = result.value;
    const user = workshop.user.value;
    const said = work.hasPassed(part)
      ? verdict(true, say("homework.passed"))
      : hint && verdict(false, hint);
    return html`<div class="editor">${editor.dom}</div>
      <div class="actions">${button(user === part ? say("homework.stop") : say("homework.check"), user === part ? workshop.stop : check, { primary: true, disabled: !!user && user !== part })}
        <span class="about">${user === part ? say("homework.checking") : say("homework.keys")}</span></div>
      <div role="status">${user === part ? nothing : said}</div>
      ${printed ? html`<pre tabindex="0" role="group" aria-label=${say("homework.printed")}>${printed}</pre>` : nothing}`;
  };
}
