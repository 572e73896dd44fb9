/** Each stage's numbers. Pointing at one chooses it. */
import { html, nothing, svg } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say, sayWithMarkup } from "../../locales/say.js";
import { toggle } from "../../ui/controls.js";
import { number } from "./formulas.js";
import { KL, LAST_TRY, NAMES } from "./walk.js";

/** @import { Walk } from "./walk.js" */

/**
 * @param {Walk} walk
 * @param {number} i
 * @param {number} j
 * @param {unknown} text
 */
function cell(walk, i, j, text) {
  const chosen = walk.chosen.value;
  const choose = () => walk.choose(i, j);
  return html`<button type="button" aria-pressed=${chosen.i === i && chosen.j === j} @pointermove=${choose} @focus=${choose} @click=${choose}>${text}</button>`;
}

/**
 * @param {number} value
 * @param {number} digits
 */
const fixed = (value, digits) => (+value.toFixed(digits)).toFixed(digits).replace("-", "−");

/**
 * @param {Walk} walk
 * @param {string[]} heads
 * @param {(i: number, j: number) => unknown} cellAt
 */
const table = (
  walk,
  heads,
  cellAt,
) => html`<table class="sums" aria-label=${say(`step.title.${walk.stageName}`)}>
  <thead><tr><td></td>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
  <tbody>${NAMES.map((name, i) => html`<tr><th scope="row">${name}</th>${heads.map((_, j) => cellAt(i, j))}</tr>`)}</tbody></table>`;

/**
 * A number for each pair, shaded by its size.
 * @param {Walk} walk
 * @param {"distance" | "conditional" | "p" | "q" | "spring"} name
 */
function pairs(walk, name) {
  const values = walk.board.value[name];
  const largest = Math.max(...values.flat().map(Math.abs));
  return table(walk, NAMES, (i, j) => {
    if (i === j) return html`<td></td>`;
    const value = values[i][j];
    const color = name === "distance" ? "edge" : name === "q" || value < 0 ? "push" : "pull";
    const background = `color-mix(in srgb, var(--${color}) ${(30 * Math.abs(value)) / largest}%, transparent)`;
    return html`<td style=${styleMap({ background })}>${cell(walk, i, j, fixed(value, name === "distance" ? 2 : 3))}</td>`;
  });
}

/** The chosen try's bell, with the other points on it. @param {Walk} walk */
function bellChart(walk) {
  const { distance, tries } = walk.board.value;
  const { i, j } = walk.chosen.value;
  const sigma = tries[j].sigma[i];
  const farthest = 1.08 * Math.max(...distance[i]);
  /** @param {number} d */
  const at = (d) => [4 + (292 * d) / farthest, 62 - 46 * Math.exp(-((d / sigma) ** 2) / 2)];
  const curve = Array.from({ length: 121 }, (_, k) => at((farthest * k) / 120));
  const [x, y] = at(sigma);
  return html`<svg class="bell" viewBox="0 0 300 66" role="img" aria-label=${say("inspect.chart")}>
    <path d="M4 62L${curve.join("L")}V62z"/>
    ${sigma < farthest ? svg`<path class="dashed" d="M4 ${y}H${x}"/><text class="accent" x=${(4 + x) / 2} y=${y + 8}>σ</text>` : nothing}
    ${NAMES.map((name, k) => (k === i ? nothing : svg`<g transform="translate(${at(distance[i][k])})"><circle r="2.5"/><text y="-9">${name}</text></g>`))}</svg>`;
}

/** @param {Walk} walk */
function search(walk) {
  const { tries, perplexity: wanted } = walk.board.value;
  const { i } = walk.chosen.value;
  const cells = tries.map(({ sigma, perplexity }, k) => {
    const verdict = k === LAST_TRY ? "found" : perplexity[i] > wanted ? "wide" : "narrow";
    return cell(
      walk,
      i,
      k,
      html`<span class="accent">σ ${number(sigma[i])}</span><span>${perplexity[i].toFixed(2)}</span><span class="soft">${say(`step.try.${verdict}`)}</span>`,
    );
  });
  return html`<div class="choices six small" role="group" aria-label=${say("step.whose")}>${NAMES.map((name, k) => toggle(name, k === i, () => walk.choosePoint(k)))}</div>
    ${bellChart(walk)}<div class="tries" role="group" aria-label=${say("step.title.sigma")}>${cells}</div>`;
}

/** @param {Walk} walk */
export function numbers(walk) {
  const board = walk.board.value;
  const stage = walk.stageName;
  if (stage === "sigma") return search(walk);
  const kl = cell(walk, walk.chosen.value.i, KL, `${say("stats.kl")} ${fixed(board.kl, 3)}`);
  if (stage !== "move")
    return html`${pairs(walk, stage)}${stage === "q" ? html`<p class="total small">${sayWithMarkup("step.mismatch", { kl })}</p>` : nothing}`;
  const heads = [..."xy"]
    .map((axis) => say("step.force", { axis }))
    .concat([..."xy"].map((axis) => say("step.new", { axis })));
  return html`${table(walk, heads, (i, j) => html`<td>${cell(walk, i, j, j < 2 ? fixed(board.force[i][j], 3) : fixed(board.moved[i][j - 2], 2))}</td>`)}
    <p class="total small">${sayWithMarkup("step.after", { kl, after: fixed(board.klAfter, 3) })}</p>`;
}
