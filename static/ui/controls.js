/** Form controls. */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../locales/say.js";
import { brief, inputOf } from "./format.js";

/**
 * @param {string} label
 * @param {[unknown, string][]} options
 * @param {unknown} chosen
 * @param {(value: string) => void} onChoose
 */
export const select = (
  label,
  options,
  chosen,
  onChoose,
) => html`<label class="field"><span>${label}</span>
  <select aria-label=${label} @change=${(/** @type {Event} */ event) => onChoose(inputOf(event).value)}>
    ${options.map(([value, text]) => html`<option value=${String(value)} .selected=${live(String(value) === String(chosen))}>${text}</option>`)}
  </select></label>`;

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} onChange
 */
export const textField = (
  label,
  value,
  onChange,
  placeholder = "",
) => html`<label class="field"><span>${label}</span>
  <input class="stretch" type="text" dir="auto" placeholder=${placeholder} .value=${value} @change=${(/** @type {Event} */ event) => onChange(inputOf(event).value)}></label>`;

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onToggle
 */
export const checkbox = (label, checked, onToggle) => html`<label class="check">
  <input type="checkbox" .checked=${live(checked)} @change=${(/** @type {Event} */ event) => onToggle(inputOf(event).checked)}>
  <span>${label}</span></label>`;

/**
 * @param {object} options
 * @param {string} options.label
 * @param {number} options.value
 * @param {number} options.low
 * @param {number} options.high
 * @param {number} [options.step]
 * @param {string} [options.text] the value in words
 * @param {boolean} [options.disabled]
 * @param {unknown} [options.title] in place of the plain label
 * @param {(event: PointerEvent) => void} [options.onPress]
 * @param {(value: number) => void} options.onInput
 */
export const slider = ({
  label,
  value,
  low,
  high,
  step = 1,
  text = brief(value),
  disabled = false,
  title,
  onPress,
  onInput,
}) => html`<div class="slider">
  ${title ?? html`<span aria-hidden="true">${label}</span>`}
  <input type="range" style=${styleMap({ "--share": (value - low) / (high - low || 1) })} aria-label=${label} aria-valuetext=${text} min=${low} max=${high} step=${step} .value=${live(String(value))}
    ?disabled=${disabled} @pointerdown=${onPress} @input=${(/** @type {Event} */ event) => onInput(inputOf(event).valueAsNumber)}>
  <b aria-hidden="true">${text}</b></div>`;

/**
 * @param {unknown} label
 * @param {() => unknown} action
 * @param {{ primary?: boolean, disabled?: boolean }} [options]
 */
export const button = (label, action, { primary = false, disabled = false } = {}) =>
  html`<button type="button" class=${primary ? "primary" : ""} ?disabled=${disabled} @click=${() => action()}>${label}</button>`;

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} onToggle
 */
export const toggle = (label, isOn, onToggle) =>
  html`<button type="button" aria-pressed=${isOn} @click=${() => onToggle(!isOn)}>${label}</button>`;

/**
 * @param {{ stage: Parameters<typeof say>[0], share?: number | null }} progress
 * @param {unknown} [action]
 */
export const progressBar = (
  { stage, share },
  action,
) => html`<div class="chip"><span>${say(stage)}</span>
  <progress aria-label=${say(stage)} max="1" value=${share ?? nothing}></progress>${action}</div>`;

/** Named numbers, side by side. @param {unknown[][]} rows */
export const figures = (rows) =>
  html`<dl class="figures">${rows.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
