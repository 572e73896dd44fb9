import { html } from "lit-html";
import { RULES } from "#catalogue";
import { say } from "../../locales/say.js";
import { comparedName, ELSEWHERE } from "../../model/settings.js";
import { checkbox, select } from "../../ui/controls.js";
import { inputOf } from "../../ui/format.js";
import { choiceName, settingName } from "../shared/wording.js";

/** @import { Lab } from "../../session/lab.js" */

/**
 * The control that a setting's rules call for.
 * @param {Lab} lab
 * @param {import("#settings").SettingName} name
 */
export function settingControl(lab, name) {
  const { choices, default: standard } = RULES[name];
  const label = settingName(name);
  if (comparedName(lab.state.settings.value) === name)
    return html`<p class="field"><span>${label}</span><span class="soft">${say("value.varies")}</span></p>`;
  const value = lab.state.settings.value[name];
  /** @param {unknown} chosen */
  const set = (chosen) => lab.set({ [name]: chosen });
  if (typeof standard === "boolean") return checkbox(label, !!value, set);
  if (choices)
    return select(
      label,
      choices
        .filter(
          (choice) => choice !== ELSEWHERE || value === choice || lab.state.own.value?.positions,
        )
        .map((choice) => [choice, choiceName(choice)]),
      value,
      set,
    );
  /** @param {Event} event */
  const onChange = (event) => {
    const input = inputOf(event);
    set(input.value.trim() || null);
    input.value = String(lab.state.settings.peek()[name]);
  };
  return html`<label class="field"><span>${label}</span><input type="text" size="6" .value=${String(value)} @change=${onChange}></label>`;
}
