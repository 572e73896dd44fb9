/** The hero: one map, or several side by side. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { say } from "../../locales/say.js";
import { isScored, isSupervised } from "../../model/methods.js";
import { mapOf } from "../../model/recipe.js";
import { dotScale, GlyphLayout, paintGlyphs, shortened } from "../../plot/glyphs.js";
import { classColors } from "../../plot/palette.js";
import { mount } from "../../ui/component.js";
import { lazy } from "../../ui/lazy.js";
import { mapColoring } from "../shared/coloring.js";
import { drawLinks, lastSlide } from "../shared/listening.js";
import { lossName, lossText, mapTitle } from "../shared/wording.js";
import { card } from "./card.js";
import { glyphsFor } from "./glyphs.js";
import { plot } from "./plot.js";
import { scoresOf } from "./scores.js";
import { sentencePainter } from "./typed-sentences.js";

/** @import { Component } from "../shared/component.js" */

/** A card would hide most of a narrower map. */
const NARROWEST_WITH_CARDS = 200;

/**
 * @param {number} map
 * @returns {Component}
 */
const oneMap = (map) => (lab, scope) => {
  const { state, view } = lab;
  const coloring = mapColoring(lab, map);
  /** Where the focused point was last painted. */
  const anchor = signal(/** @type {[number, number, number] | null} */ (null));
  const layout = new GlyphLayout();
  const { canvas } = plot(lab, scope, {
    label: say("map.label"),
    map,
    camera: view.camera,
    content() {
      const frame = state.frame.value;
      const overlay = view.overlay.value;
      const glyphs = glyphsFor(lab);
      const carded = state.activeMap.value === map && !overlay ? state.focused.value : -1;
      const links = lastSlide(lab, map)?.isHeld && !overlay ? frame?.used[map]?.links : undefined;
      if (!frame?.maps[map]) return null;
      const paintSentences = sentencePainter(lab, frame, map, glyphs.size);
      return {
        positions: frame.maps[map].positions,
        dims: frame.settings.dims,
        coloring: coloring.value,
        dotScale: dotScale(glyphs),
        decorate(context, points, look) {
          paintGlyphs(context, points, layout.place(points, look, glyphs), look, () => {
            overlay?.(context, points, map, look);
            if (links) drawLinks(links, context, points, look);
          });
          const place = [points.x[carded] / points.width, points.y[carded] / points.height];
          anchor.value =
            points.width >= NARROWEST_WITH_CARDS && place.every((share) => share > 0 && share < 1)
              ? [carded, place[0], place[1]]
              : null;
          return paintSentences(context, points, look);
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
    return html`<figure class="map" ?data-chosen=${state.mapCount.value > 1 && state.activeMap.value === map && (!!state.settings.value.panel || lab.has("stats"))}>${title}<div>${canvas}${supervisor.value ? html`<b class="supervised">${say("map.supervised_by", { name: shortened(supervisor.value, 30) })}</b>` : nothing}${anchor.value && anchor.value[0] === state.focused.value ? card(lab, ...anchor.value) : nothing}</div>${hasScores.value ? mount(lab, scores) : nothing}</figure>`;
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
