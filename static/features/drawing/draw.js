/** Draw your own points. */

import { signal } from "@preact/signals-core";
import { randomNormal } from "d3-random";
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { reachOf } from "../../model/methods.js";
import { rowsToData } from "../../model/rows.js";
import { FRESH_START } from "../../model/settings.js";
import { ring } from "../../plot/marks.js";
import { classColors } from "../../plot/palette.js";
import { paintPaths } from "../../plot/scatter.js";
import { liveCanvas } from "../../ui/canvas.js";
import { button, slider } from "../../ui/controls.js";
import { closeToMap } from "../shared/actions.js";
import { keptNote } from "../shared/kept-note.js";
import { dotsOf } from "./dots.js";

export { default as styles } from "../gallery/dialog.css";

/** @import { Component } from "../shared/component.js" */

const INKS = ["A", "B", "C", "D", "E"];
const FEWEST_POINTS = 8;
const MOST_POINTS = 3000;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Component} */
export default function draw(lab, scope) {
  /** Places are in hundredths of the canvas's height. */
  const dots = dotsOf(lab);
  const ink = signal(0);
  const spray = signal(3);
  const brush = signal({ x: 50, y: 50 });
  const noise = randomNormal();

  const canvas = liveCanvas(scope, say("draw.area"), () => {
    const drawn = dots.value;
    const at = brush.value;
    const size = spray.value;
    const dark = lab.view.dark.value;
    return (context, width, height) => {
      const scale = height / 100;
      const theme = lab.view.theme.peek();
      const x = Float32Array.from(drawn, (dot) => dot.x * scale);
      const y = Float32Array.from(drawn, (dot) => dot.y * scale);
      const coloring = {
        colors: classColors(INKS.length, dark),
        of: drawn.map((dot) => dot.ink),
        shaped: true,
      };
      paintPaths(
        context,
        { x, y, depth: null, scale, width, height, axes: [[], []] },
        { coloring, selection: new Set(), theme, radius: 3.5 },
      );
      ring(context, at.x * scale, at.y * scale, 4 + 2 * size * scale, theme.soft, 1);
    };
  });
  canvas.tabIndex = 0;

  /** @param {number} count */
  function addDots(count) {
    const { x, y } = brush.peek();
    const added = Array.from({ length: spray.peek() ? count : 1 }, () => ({
      x: x + spray.peek() * noise(),
      y: y + spray.peek() * noise(),
      ink: ink.peek(),
    }));
    dots.value = [...dots.peek(), ...added].slice(0, MOST_POINTS);
  }
  /** @param {PointerEvent} event */
  function onPointer({ offsetX, offsetY, buttons, type }) {
    brush.value = {
      x: (100 * offsetX) / canvas.clientHeight,
      y: (100 * offsetY) / canvas.clientHeight,
    };
    if (buttons & 1) addDots(type === "pointerdown" ? 8 : 1);
  }
  scope.listen(canvas, "pointerdown", onPointer);
  scope.listen(canvas, "pointermove", onPointer);
  scope.listen(canvas, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const arrow = ARROWS[event.key];
    const { x, y } = brush.peek();
    if (arrow) brush.value = { x: x + 5 * arrow[0], y: y + 5 * arrow[1] };
    else if (event.key === "Enter") addDots(8);
    else return;
    event.preventDefault();
  });

  function use() {
    const drawn = dots.peek();
    const data = rowsToData(
      drawn.map(({ x, y }) => [x, -y]),
      say("draw.title"),
    );
    // Unused inks keep their places, so that the used ones keep their colours.
    const levels = INKS.slice(0, 1 + Math.max(...drawn.map((dot) => dot.ink)));
    const values = drawn.map((dot) => INKS[dot.ink]);
    /** @type {import("#protocol").Column[]} */
    const columns = [{ name: say("draw.column"), values, levels, role: "class", isPublic: true }];
    closeToMap(lab);
    lab.useTable({ ...data, columns }, FRESH_START, {
      init: "random",
      speed: 2,
      [reachOf(lab.state.settings.peek())]: Math.min(30, Math.ceil(drawn.length / 5)),
    });
  }

  return () => html`<div class="row" role="group" aria-label=${say("draw.inks")}>
      ${INKS.map(
        (
          name,
          i,
        ) => html`<button type="button" aria-pressed=${ink.value === i} @click=${() => (ink.value = i)}>
          <span class="swatch" style=${styleMap({ color: classColors(INKS.length, lab.view.dark.value)[i] })}></span> ${name}</button>`,
      )}
      ${slider({
        label: say("draw.spray"),
        value: spray.value,
        low: 0,
        high: 12,
        onInput: (value) => {
          spray.value = value;
        },
      })}
    </div>
    <div class="pad">${canvas}</div>
    <div class="row">
      ${button(say("draw.use"), use, { primary: true, disabled: dots.value.length < FEWEST_POINTS })}
      ${button(say("button.clear"), () => {
        dots.value = [];
      })}
      <span class="soft">${say("draw.hint", { count: dots.value.length })}</span>
      ${dots.value.length ? keptNote(lab, "drawing") : nothing}
    </div>`;
}
