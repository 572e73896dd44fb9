/** The hero: one map, or several side by side. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { isScored, isSupervised } from "../../model/methods.js";
import { mapOf } from "../../model/recipe.js";
import { dotScale, shortened } from "../../plot/glyphs.js";
import { classColors } from "../../plot/palette.js";
import { mount } from "../../ui/component.js";
import { lazy, onDemand } from "../../ui/lazy.js";
import { mapColoring } from "../shared/coloring.js";
import { drawLinks, lastSlide } from "../shared/listening.js";
import { lossName, lossText, mapTitle } from "../shared/wording.js";
import { glyphsFor } from "./glyphs.js";
import { plot } from "./plot.js";
import { scoresOf } from "./scores.js";

/** @import { Component } from "../shared/component.js" */

const annotationCode = onDemand(() => import("./annotations.js"));
const cardCode = onDemand(() => import("./card.js"));

/**
 * @param {number} map
 * @returns {Component}
 */
const oneMap = (map) => (lab, scope) => {
  const { state, view } = lab;
  const coloring = mapColoring(lab, map);
  const painted = signal(/** @type {import("../../plot/camera.js").Projected | null} */ (null));
  const annotator = computed(() => (annotationCode() || undefined)?.annotator(lab, map));
  const cards = computed(() => (cardCode() || undefined)?.cards(painted));
  const hasCard = computed(
    () => state.focused.value >= 0 && state.activeMap.value === map && !view.overlay.value,
  );
  const { canvas } = plot(lab, scope, {
    label: say("map.label"),
    map,
    camera: view.camera,
    content() {
      const frame = state.frame.value;
      const overlay = view.overlay.value;
      const glyphs = glyphsFor(lab);
      const links = lastSlide(lab, map)?.isHeld && !overlay ? frame?.used[map]?.links : undefined;
      if (!frame?.maps[map]) return null;
      const isBare = !(glyphs.pictures || glyphs.texts || glyphs.names || state.sentences.value[0]);
      const annotate = isBare ? undefined : annotator.value?.(frame, glyphs);
      return {
        positions: frame.maps[map].positions,
        dims: frame.settings.dims,
        coloring: coloring.value,
        dotScale: dotScale(glyphs),
        decorate(context, points, look) {
          const paintMarks = () => {
            overlay?.(context, points, map, look);
            if (links) drawLinks(links, context, points, look);
          };
          painted.value = points;
          return annotate ? annotate(context, points, look, paintMarks) : paintMarks();
        },
      };
    },
  });
  canvas.tabIndex = 0;
  canvas.setAttribute("aria-describedby", "summary");
  scope.listen(canvas, "focus", () => {
    view.chosenMap.value = map;
  });

  const hasTitle = computed(() => state.mapCount.value > 1 || lab.has("truth"));
  const scores = scoresOf(map);
  const hasScores = computed(
    () =>
      state.mapCount.value > 1 &&
      (lab.has("scores") ||
        (lab.has("pcaScores") && state.shown.value.baseline) ||
        (lab.has("engine") && isScored(state.shown.value))),
  );
  const supervisor = computed(() => {
    const shown = state.frame.value?.used[map] && mapOf(state.frame.value, map).settings;
    return shown && isSupervised(shown) ? shown.supervise : "";
  });
  return () => {
    const frame = hasTitle.value ? state.frame.value : null;
    const loss = lab.has("loss") ? (frame?.maps[map]?.loss ?? null) : null;
    const title =
      frame &&
      html`<figcaption><b>${mapTitle(frame, map)}</b>${loss === null ? nothing : html`<span>${lab.has("stats") ? html`<i class="dash" style=${styleMap({ color: classColors(map + 1, view.dark.value)[map] })}></i>` : nothing} ${lossName(mapOf(frame, map).settings.algorithm)} ${lossText(loss)}</span>`}</figcaption>`;
    return html`<figure class="map" ?data-chosen=${state.mapCount.value > 1 && state.activeMap.value === map && (!!state.settings.value.panel || (lab.has("stats") && lab.has("extras")))}>${title}<div>${canvas}${supervisor.value ? html`<b class="supervised">${say("map.supervised_by", { name: shortened(supervisor.value, 30) })}</b>` : nothing}${hasCard.value && cards.value ? mount(lab, cards.value) : nothing}</div>${hasScores.value ? mount(lab, scores) : nothing}</figure>`;
  };
};

const truth = lazy(() => import("./truth.js"));

/** @type {Component} */
const theData = (lab) => () => html`<figure class="map input">${mount(lab, truth)}</figure>`;

/** @type {Component} */
export function maps(lab) {
  /** @type {Component[]} */
  const made = [];
  return () => {
    const count = lab.has("maps") ? lab.state.mapCount.value : 0;
    while (made.length < count) made.push(oneMap(made.length));
    const shown = [...(lab.has("truth") ? [theData] : []), ...made.slice(0, count)];
    return html`<div class="maps" data-count=${shown.length}>${shown.map((pane) => mount(lab, pane))}</div>`;
  };
}
