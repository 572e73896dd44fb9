import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { rowNumber, shownText } from "../../model/labels.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { goToPoint } from "./actions.js";
import { classMark } from "./coloring.js";

/** @import { Coloring } from "../../plot/palette.js" */
/** @import { Lab } from "../../session/lab.js" */

/**
 * What a column says of a point. A region that has a picture for a name says nothing.
 * @param {Lab} lab
 * @param {import("#protocol").Column} column
 * @param {number} point
 */
export function labelOf({ state }, column, point) {
  const level = column.role === "region" && state.regions.value?.[0];
  return level ? level.names[level.of[point]] : shownText(column, point).trim();
}

/**
 * Points by their names, whole. Each leads to its place on the map.
 * @param {Lab} lab
 * @param {Coloring} coloring
 * @param {number[]} points
 * @param {(place: number) => unknown} [aside]
 */
export function rowList(lab, coloring, points, aside) {
  if (!lab.has("lists")) return nothing;
  const { data, namingColumn, column, showLabels } = lab.state;
  const columns = showLabels.value
    ? [...new Set([namingColumn.value, column.value])].flatMap((each) => each ?? [])
    : [];
  const pictures = lab.state.pictures.value;
  /** @param {number} point */
  function mark(point) {
    const color = coloring.of?.[point] ?? 0;
    if (!pictures) return classMark(coloring, color);
    const { paper } = lab.view.theme.value;
    return html`<span class="picture">${pictureCanvas(pictures, point, coloring.colors[color], paper)}</span>`;
  }
  return html`<ol class="row-list small">${points.map((point, place) => {
    const [name, ...more] = columns.map((each) => labelOf(lab, each, point)).filter(Boolean);
    return html`<li><button type="button" aria-current=${lab.view.pinned.value === point} @click=${() => goToPoint(lab, point)}>
      ${mark(point)}<span class="stretch"><bdi>${name}</bdi> <span class="soft">${name ? "· " : ""}${more.map((text) => html`<bdi>${text}</bdi> · `)}${say("point.row", { row: rowNumber(data.value, point) })}</span></span>${aside?.(place) ?? nothing}</button></li>`;
  })}</ol>`;
}
