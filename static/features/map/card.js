import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { rowNumber, shownText } from "../../model/labels.js";
import { shortened } from "../../plot/glyphs.js";
import { pictureCanvas } from "../../plot/pictures.js";
import { columnTitle } from "../shared/wording.js";

/** @import { Lab } from "../../session/lab.js" */

const MOST_COLUMNS = 6;

/**
 * A point's own picture, if its data has them.
 * @param {Lab} lab
 * @param {number} point
 */
function pictureOf(lab, point) {
  const pictures = lab.state.pictures.value;
  const { ink, paper } = lab.view.theme.value;
  if (!pictures) return nothing;
  const label = say("point.picture", { row: rowNumber(lab.state.data.value, point) });
  return html`<div class="picture" ?data-photo=${pictures.channels === 3} role="img" aria-label=${label}>${pictureCanvas(pictures, point, ink, paper)}</div>`;
}

/**
 * What is known of a point, beside it.
 * @param {Lab} lab
 * @param {number} point
 * @param {number} x
 * @param {number} y shares of the canvas
 */
export function card(lab, point, x, y) {
  const known = lab.state.showLabels.value ? lab.state.columns.value : [];
  const colored = lab.state.showLabels.value && lab.state.column.value;
  const first = [known.find(({ role }) => role === "text"), colored].flatMap((each) => each || []);
  const columns = [...new Map([...first, ...known].map((each) => [each.name, each])).values()];
  const place = {
    [x < 0.5 ? "left" : "right"]: `calc(${100 * Math.min(x, 1 - x)}% + 14px)`,
    [y < 0.5 ? "top" : "bottom"]: `calc(${100 * Math.min(y, 1 - y)}% + 6px)`,
  };
  return html`<div class="card" style=${styleMap(place)}>${pictureOf(lab, point)}<div>
    <b>${say("point.row", { row: rowNumber(lab.state.data.value, point) })}</b>
    ${columns.slice(0, MOST_COLUMNS).map((column) => {
      const { name } = column;
      const text = shownText(column, point);
      return html`<p><span class="soft"><bdi>${shortened(columnTitle(lab.state.shown.value, name), 60)}</bdi></span> <bdi>${shortened(text, 200)}</bdi></p>`;
    })}
  </div></div>`;
}
