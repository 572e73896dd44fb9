/** What the views of one point have in common. */

import { html, nothing } from "lit-html";
import { METHODS } from "#catalogue";
import { say } from "../../locales/say.js";
import { rowNumber } from "../../model/labels.js";
import { closeOn } from "../../plot/camera.js";
import { button, toggle } from "../../ui/controls.js";
import { nextPoint } from "../shared/actions.js";
import { askEngine } from "../shared/ask-engine.js";

/** @import { Projected } from "../../plot/camera.js" */
/** @import { Look } from "../../plot/scatter.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */
/** @import { About, MapAnswer } from "../shared/ask-engine.js" */

/** @type {WeakMap<Lab, Projected>} */
const lastDrawn = new WeakMap();

/**
 * A pointer that only passes over a figure must not start the download of Python.
 * @param {Lab} lab
 */
const followed = ({ state, view }) =>
  (state.python.value.state === "idle" ? view.pinned : state.focused).value;

/**
 * Follows the focused point, or else the first, and draws the engine's answer over the map.
 * @template {"inspect" | "springs" | "cells" | "distances"} Name
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {Name} name
 * @param {(answer: MapAnswer<Name>, context: CanvasRenderingContext2D, points: Projected, look: Look) => void} draw
 * @param {typeof draw} [drawOnData] over the picture of the data
 */
export function pointView(lab, scope, name, draw, drawOnData) {
  const { overlay, pinned } = lab.view;
  const { data } = lab.state;
  let isStandIn = false;
  scope.watch(() => {
    if (pinned.value > 0) isStandIn = false;
    if (!data.value || pinned.peek() >= 0) return;
    isStandIn = true;
    pinned.value = 0;
  });
  const answer = askEngine(lab, scope, name, () => {
    const point = followed(lab);
    return point >= 0 && point < (data.value?.points ?? 0) ? { point } : null;
  });
  scope.watch(() => {
    const now = /** @type {(MapAnswer<Name> & About) | null} */ (answer.value);
    overlay.value = (context, points, map, look) => {
      if (now && map < 0) drawOnData?.(now, context, points, look);
      if (now?.map !== map) return;
      draw(now, context, points, look);
      lastDrawn.set(lab, points);
    };
    return () => {
      overlay.value = null;
    };
  });
  scope.onClose(() => {
    if (isStandIn && pinned.peek() === 0) pinned.value = -1; // A point that the user chose stays.
  });
  return answer;
}

/** The point's name, between buttons for its neighbours in the table. @param {Lab} lab */
export function pointPicker(lab) {
  const { camera } = lab.view;
  const { namingColumn: column, showLabels } = lab.state;
  const point = followed(lab);
  function closeUp() {
    const points = lastDrawn.get(lab);
    if (points && point >= 0) camera.value = closeOn(camera.peek(), points, point);
  }
  const label = showLabels.value && column.value?.values[point];
  return html`<div class="row"><b class="stretch clipped">${say("point.row", { row: point < 0 ? "–" : rowNumber(lab.state.data.value, point) })}${typeof label === "string" ? `: ${label}` : ""}</b>
    ${lab.has("maps") && lab.has("extras") ? html`<span class="small">${button(say("point.zoom"), closeUp)}</span>` : nothing}
    <button type="button" aria-label=${say("point.previous")} @click=${() => nextPoint(lab, -1)}>‹</button>
    <button type="button" aria-label=${say("point.next")} @click=${() => nextPoint(lab, 1)}>›</button></div>`;
}

/** Goes between a point's springs and the cells that stand in for most of them. @param {Lab} lab */
export function treeSwitch(lab) {
  if (!lab.has("lists") || !METHODS[lab.state.algorithm.value].views.includes("cells"))
    return nothing;
  const isOn = lab.state.settings.value.panel === "cells";
  return html`<div class="small">${toggle(say("tree.show"), isOn, () => lab.set({ panel: isOn ? "springs" : "cells" }))}</div>`;
}
