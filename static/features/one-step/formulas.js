/** The formula of each number, with its values filled in, and its lines of textbook.py. */
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { brief } from "../../ui/format.js";
import { KL, LAST_TRY, NAMES } from "./walk.js";

/** @import { Board } from "#protocol" */
/** @import { Walk } from "./walk.js" */
/** @typedef {{ rows: unknown[], lines: string[] }} Working `lines` are how those of the textbook begin */

/** @param {number} value */
export const number = (value) =>
  (value && Math.abs(value) < 1e-4 ? value.toExponential(1) : brief(value)).replaceAll("-", "−");
/** @param {number} value */
const term = (value) => (value < 0 ? `(${number(value)})` : number(value));
/** @param {number[]} values */
const sum = (values) =>
  values
    .map((value, k) =>
      k ? `${value < 0 ? " − " : " + "}${number(Math.abs(value))}` : number(value),
    )
    .join("");
/**
 * @param {unknown} top
 * @param {unknown} bottom
 */
const over = (top, bottom) =>
  html`<span class="fraction"><span>${top}</span><span class="unseen">/</span><span>${bottom}</span></span>`;
/** @param {number} value */
const result = (value) => html` = <b>${number(value)}</b>`;
/**
 * @param {string} letter
 * @param {string} index
 */
const named = (letter, index) => html`<var>${letter}<sub>${index}</sub></var>`;
/**
 * @param {number[][]} points
 * @param {number} i
 * @param {number} j
 */
const pythagoras = (points, i, j) =>
  `√(${[0, 1].map((axis) => `(${number(points[i][axis])} − ${term(points[j][axis])})²`).join(" + ")})`;

/** @type {Record<Walk["stageName"], (board: Board, i: number, j: number, pair: string) => Working>} */
const WORKINGS = {
  distance: (board, i, j, pair) => ({
    rows: [
      html`${named("d", pair)} = ${pythagoras(board.data, i, j)}${result(board.distance[i][j])}`,
    ],
    lines: ["return ((points"],
  }),
  sigma(board, i, j) {
    const { low, high, sigma, entropy, perplexity } = board.tries[j];
    return {
      rows: [
        j === LAST_TRY
          ? html`${named("σ", NAMES[i])}${result(sigma[i])}`
          : html`${named("σ", NAMES[i])} = (${number(Math.max(0, +low[i].toFixed(9)))} + ${number(high[i])}) / 2${result(sigma[i])}`,
        html`2<sup><var>H</var></sup> = 2<sup>${number(entropy[i])}</sup>${result(perplexity[i])}`,
      ],
      lines: ["sigma = (low", "too_wide ="],
    };
  },
  conditional: (board, i, j) => ({
    rows: [
      html`exp(−<var>d</var>² / 2<var>σ</var>²) = exp(−${number(board.distance[i][j])}² / (2 × ${number(board.sigma[i])}²)) = ${number(board.bell[i][j])}`,
      html`<var class="pull">p</var>(${NAMES[j]}|${NAMES[i]}) = ${over(number(board.bell[i][j]), sum(board.bell[i].toSpliced(i, 1)))}${result(board.conditional[i][j])}`,
    ],
    lines: ["bell = np.exp", "return bell /"],
  }),
  p: ({ conditional, p }, i, j, pair) => ({
    rows: [
      html`<span class="pull">${named("p", pair)}</span> = ${over(html`<var>p</var>(${NAMES[j]}|${NAMES[i]}) + <var>p</var>(${NAMES[i]}|${NAMES[j]})`, html`2<var>n</var>`)}
        = ${over(sum([conditional[i][j], conditional[j][i]]), `2 × ${NAMES.length}`)}${result(p[i][j])}`,
    ],
    lines: ["return (p + p.T)"],
  }),
  q: (board, i, j, pair) => ({
    rows: [
      html`${named("w", pair)} = ${over(1, html`1 + <var>d</var>²`)} = ${over(1, `1 + ${number(board.mapDistance[i][j])}²`)} = ${number(board.w[i][j])}`,
      html`<span class="push">${named("q", pair)}</span> = ${named("w", pair)} / Σ<var>w</var> = ${number(board.w[i][j])} / ${number(board.z)}${result(board.q[i][j])}`,
    ],
    lines: ["w = 1 / (1", "return w / w.sum"],
  }),
  spring: ({ p, q, w, spring }, i, j) => ({
    rows: [
      html`4 (<var class="pull">p</var> − <var class="push">q</var>) <var>w</var> = 4 × (${number(p[i][j])} − ${number(q[i][j])}) × ${number(w[i][j])}${result(spring[i][j])}`,
    ],
    lines: ["springs = 4"],
  }),
  move({ pairForce, force, map, rate, moved }, i, column) {
    const axis = column % 2;
    const letter = "xy"[column % 2];
    if (column > 1)
      return {
        rows: [
          html`${named(letter, NAMES[i])} + ${rate} <var>F</var> = ${number(map[i][axis])} + ${rate} × ${term(force[i][axis])}${result(moved[i][axis])}`,
        ],
        lines: ["velocity = momentum", "Y = Y + velocity"],
      };
    return {
      rows: [
        html`<var>F</var> = Σ 4 (<var class="pull">p</var> − <var class="push">q</var>) <var>w</var> (${named(letter, "j")} − ${named(letter, NAMES[i])})`,
        html`= ${sum(pairForce[i].toSpliced(i, 1).map((each) => each[axis]))}${result(force[i][axis])}`,
      ],
      lines: ["return (springs["],
    };
  },
};

/**
 * @param {Walk} walk
 * @returns {Working}
 */
export function workingOf(walk) {
  const board = walk.board.value;
  const { i, j } = walk.chosen.value;
  if (j !== KL) return WORKINGS[walk.stageName](board, i, j, NAMES[i] + NAMES[j]);
  const formula = html`Σ <var class="pull">p</var> ln(<var class="pull">p</var> / <var class="push">q</var>)`;
  return {
    rows: [
      html`${say("stats.kl")} = ${formula}, ${say("step.by_rows")}`,
      html`= ${sum(board.klRows)}${result(board.kl)}`,
    ],
    lines: ["return (P[P > 0]"],
  };
}
