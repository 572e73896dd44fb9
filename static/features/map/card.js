/** What is known of a point, beside it. A click pins the card, to scroll it and follow its links. */
import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { classTitle, rowNumber, shownText } from "../../model/labels.js";
import { shortened } from "../../plot/glyphs.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { adoptStyles } from "../../ui/styles.js";
import { goToPoint } from "../shared/actions.js";
import { classMark, labelColoring } from "../shared/coloring.js";
import { labelOf } from "../shared/row-list.js";
import { columnTitle } from "../shared/wording.js";
import styles from "./card.css";
import { likeItems } from "./like-items.js";

/** @import { ReadonlySignal } from "@preact/signals-core" */
/** @import { Column } from "#protocol" */
/** @import { Projected } from "../../plot/camera.js" */
/** @import { Coloring } from "../../plot/palette.js" */
/** @import { Lab } from "../../session/lab.js" */

/** Until it is pinned. */
const MOST_COLUMNS = 6;
/** A card would hide most of a narrower map. */
const NARROWEST = 200;
/** On a narrower map it goes above or below its point, where it has the whole width. */
const NARROWEST_BESIDE = 560;
const WIDEST = 340;
/** Between the card and its point, and the card and the map's edge. */
const GAP = 14;
const EDGE = 4;
/** Anyone may have made the file, so no other kind of address becomes a link. */
const WEB_ADDRESS = /^https?:\/\/(?:www\.)?(\S+)$/i;

/**
 * @param {Projected} points
 * @param {number} point
 * @param {boolean} isPinned
 * @returns {Record<string, string> | null} null if the card is not to be shown
 */
function placeOf({ x: xs, y: ys, width, height }, point, isPinned) {
  const [x, y] = [xs[point], ys[point]];
  if (!(width >= NARROWEST && x > 0 && x < width && y > 0 && y < height)) return null;
  /** @param {number} length */
  const px = (length) => `${Math.round(length)}px`;
  if (width >= NARROWEST_BESIDE)
    return {
      [x <= width / 2 + 1 ? "left" : "right"]: px(Math.min(x, width - x) + GAP),
      top: px(EDGE + (y / height) * (height - 2 * EDGE)),
      translate: `0 ${(-100 * y) / height}%`,
      "max-width": px(Math.min(WIDEST, Math.max(x, width - x) - GAP - EDGE)),
      "max-height": px(height - 2 * EDGE),
    };
  return {
    [y <= height / 2 + 1 ? "top" : "bottom"]: px(Math.min(y, height - y) + GAP),
    left: px(EDGE + (x / width) * (width - 2 * EDGE)),
    translate: `${(-100 * x) / width}%`,
    "max-width": px(Math.min(width - 2 * EDGE, isPinned ? width : WIDEST)),
    "max-height": px(Math.max(y, height - y) - GAP - EDGE),
  };
}

/**
 * @param {Lab} lab
 * @param {number} point
 */
function pictureOf({ state, view }, point) {
  const pictures = state.pictures.value;
  if (!pictures) return null;
  const { ink, paper } = view.theme.value;
  const label = say("point.picture", { row: rowNumber(state.data.value, point) });
  return html`<span class="picture" ?data-photo=${pictures.channels === 3} role="img" aria-label=${label}>${pictureCanvas(pictures, point, ink, paper)}</span>`;
}

/**
 * @param {Lab} lab
 * @param {number} point
 */
const rowName = ({ state }, point) => say("point.row", { row: rowNumber(state.data.value, point) });

/**
 * @param {Lab} lab
 * @param {Column} column
 * @param {number} point
 * @param {boolean} isWhole
 */
function field(lab, column, point, isWhole) {
  const given = shownText(column, point).trim();
  const text = column.role === "class" && !lab.state.frame.value?.own ? classTitle(given) : given;
  const address = column.isLink && WEB_ADDRESS.exec(text)?.[1];
  const value = address
    ? html`<a href=${text} dir="ltr" target="_blank" rel="noopener noreferrer">${shortened(address, 70)}</a>`
    : html`<bdi>${shortened(text, isWhole ? text.length : 120)}</bdi>`;
  return html`<p><bdi class="soft">${shortened(columnTitle(lab.state.shown.value, column.name), 60)}</bdi> ${value}</p>`;
}

/**
 * The text or the picture, then the columns that say something of this point, and last its row.
 * @param {Lab} lab
 * @param {number} point
 * @param {boolean} isPinned
 */
function about(lab, point, isPinned) {
  const { columns, column: colored, showLabels } = lab.state;
  const known = showLabels.value ? [colored.value ?? [], columns.value].flat() : [];
  const filled = [...new Map(known.map((each) => [each.name, each])).values()].filter((each) =>
    labelOf(lab, each, point),
  );
  const lead = filled.find(({ role }) => role === "text");
  const text = lead && shownText(lead, point);
  const fields = filled
    .filter((each) => each !== lead)
    .sort((a, b) => Number(!!b.isLink) - Number(!!a.isLink))
    .slice(0, isPinned ? undefined : MOST_COLUMNS);
  return html`<div class="about" ?data-beside=${filled.length}>${pictureOf(lab, point)}<div>
    ${text ? html`<p class="lead" dir="auto">${isPinned ? text : shortened(text, 1000)}</p>` : nothing}
    ${fields.map((each) => field(lab, each, point, isPinned))}
    <p class="soft"><span class="row-number">${rowName(lab, point)}</span>${isPinned ? nothing : ` · ${say("card.pin")}`}</p>
  </div></div>`;
}

/**
 * The card's buttons go with it, so the keyboard goes back to the map.
 * @param {Event} event
 */
function focusMap({ currentTarget }) {
  const map = /** @type {HTMLElement} */ (currentTarget).closest(".map");
  map?.querySelector("canvas")?.focus({ preventScroll: true });
}

/**
 * @param {Lab} lab
 * @param {Coloring} coloring
 * @param {number[]} points
 */
function likeList(lab, coloring, points) {
  const { namingColumn, showLabels, pictures } = lab.state;
  const naming = showLabels.value ? namingColumn.value : null;
  /** @param {number} point */
  function item(point) {
    const name = naming ? labelOf(lab, naming, point) : "";
    const isText = name && naming?.role === "text";
    const words = html`${classMark(coloring, coloring.of?.[point] ?? 0)}
      <span><bdi>${shortened(name, 100)}</bdi> ${isText ? nothing : html`<span class="soft">${rowName(lab, point)}</span>`}</span>`;
    /** @param {Event} event */
    const go = (event) => {
      focusMap(event);
      goToPoint(lab, point);
    };
    return html`<li><button type="button" @click=${go}>${pictureOf(lab, point) ?? words}</button></li>`;
  }
  return points.length
    ? html`<p class="alike">${say("card.alike")}</p><ol ?data-pictures=${pictures.value}>${points.map(item)}</ol>`
    : nothing;
}

/**
 * The pinned point's card, which stays while the pointer crosses other points, and the hovered one's.
 * @param {ReadonlySignal<Projected | null>} painted
 * @returns {import("../shared/component.js").Component}
 */
export const cards = (painted) => (lab, scope) => {
  const { pinned, hovered } = lab.view;
  if (lab.root) adoptStyles(lab.root, styles);
  const coloring = labelColoring(lab);
  const alike = likeItems(lab, scope);
  // A card moves with every frame of the map, and what it says is made only once.
  const whole = computed(() => [
    about(lab, pinned.value, true),
    likeList(lab, coloring.value, alike.value),
  ]);
  const brief = computed(() => about(lab, hovered.value, false));
  /** @param {Event} event */
  function close(event) {
    focusMap(event);
    pinned.value = -1;
  }
  return () => {
    const points = painted.value;
    const stays = points && placeOf(points, pinned.value, true);
    const passes =
      points && hovered.value !== pinned.value && placeOf(points, hovered.value, false);
    const kept =
      stays &&
      html`<div class="card" data-pinned role="group" aria-label=${rowName(lab, pinned.value)} style=${styleMap(stays)}>
        <button type="button" class="close" aria-label=${say("card.close")} @click=${close}>×</button>${whole.value}</div>`;
    return html`${kept ? keyed(pinned.value, kept) : nothing}
      ${passes ? html`<div class="card" style=${styleMap(passes)}>${brief.value}</div>` : nothing}`;
  };
};
