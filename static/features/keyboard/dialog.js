/** The list under "?". */
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { checkbox } from "../../ui/controls.js";
import { letterKeysOf, SHORTCUTS } from "./keys.js";

export { default as styles } from "./keyboard.css";

/** @import { Component } from "../shared/component.js" */

/** @type {Component} */
export default function shortcuts(lab) {
  const letterKeys = letterKeysOf(lab);
  return () => html`<dl class="shortcuts">${SHORTCUTS.map(
    ({ keys, name }) =>
      html`<div><dt>${(keys.length > 4 ? [`${keys[0]}…${keys.at(-1)}`] : keys).map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${say(`keys.${name}`)}</dd></div>`,
  )}</dl>
    ${checkbox(say("keys.letters"), letterKeys.value, (isOn) => {
      letterKeys.value = isOn;
    })}`;
}
