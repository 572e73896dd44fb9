/** Where each panel goes. This is the only file that knows them all. */

import { computed, untracked } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { isAfterFirstRun } from "../features/gallery/first-run.js";
import { overview } from "../features/gallery/overview.js";
import { host } from "../features/host/host.js";
import { aboutOneMap, aboutOneRun, ifMethodHas } from "../features/map/about-one-map.js";
import { caption } from "../features/map/caption.js";
import { maps } from "../features/map/maps.js";
import { sketch } from "../features/map/sketch.js";
import { summary } from "../features/map/summary.js";
import { viewTools } from "../features/map/view-tools.js";
import { sceneBar } from "../features/present/scene-bar.js";
import { scenesOf } from "../features/present/scenes.js";
import { followPointer, mainControls, otherControls, subline } from "../features/present/slide.js";
import { stats } from "../features/run/stats.js";
import { status } from "../features/run/status.js";
import { transport } from "../features/run/transport.js";
import { departures } from "../features/settings/departures.js";
import { say, spoken } from "../locales/say.js";
import { mapPlans } from "../model/settings.js";
import { mount } from "../ui/component.js";
import { dialogHost } from "../ui/dialog.js";
import { lazy } from "../ui/lazy.js";
import { menu } from "./menu.js";
import { tabs } from "./tabs.js";

/** @import { Lab } from "../session/lab.js" */
/** @import { Component } from "../features/shared/component.js" */

const measures = aboutOneMap(lazy(() => import("../features/trust/trust.js")));
const pastOfTheRun = lazy(() => import("../features/run/timeline.js"));
/** @type {Component} */
const trust = (lab) => () => [mount(lab, pastOfTheRun), mount(lab, measures)];

/** By the `panel` setting. @type {Record<string, Component>} */
const PANELS = {
  "": overview,
  step: ifMethodHas(
    "step",
    lazy(() => import("../features/one-step/index.js")),
  ),
  explore: lazy(() => import("../features/explore/index.js")),
  inspect: aboutOneRun(
    "inspect",
    lazy(() => import("../features/inspect/inspect.js")),
  ),
  springs: aboutOneRun(
    "springs",
    lazy(() => import("../features/inspect/springs.js")),
  ),
  matrices: aboutOneRun(
    "matrices",
    lazy(() => import("../features/inspect/matrices.js")),
  ),
  unroll: lazy(() => import("../features/unroll/unroll.js")),
  compare: lazy(() => import("../features/compare/compare.js")),
  sweep: aboutOneMap(lazy(() => import("../features/compare/sweep.js"))),
  break: aboutOneMap(lazy(() => import("../features/break-it/break-it.js"))),
  trust,
  timeline: trust,
  cells: aboutOneRun(
    "cells",
    lazy(() => import("../features/inspect/tree.js")),
  ),
  python: lazy(() => import("../features/edit-code/panel.js")),
  advanced: lazy(() => import("../features/settings/advanced.js")),
};

/** @type {Component} */
const standInStage =
  ({ view }) =>
  () =>
    view.standIn.value?.stage();
/** @type {Component} */
const standInControls =
  ({ view }) =>
  () =>
    view.standIn.value?.controls();

const poster = lazy(() => import("../features/gallery/poster.js"));

const heading = lazy(() => import("../features/map-look/heading.js"));
const nextSteps = lazy(() => import("../features/gallery/next-steps.js"));
const mainTransport = transport(mainControls);
const otherTransport = transport(otherControls);

const dialogs = dialogHost((/** @type {Lab} */ lab) => lab.view.dialog, {
  gallery: lazy(() => import("../features/gallery/dialog.js")),
  draw: lazy(() => import("../features/gallery/draw.js")),
  review: lazy(() => import("../features/import/dialog.js")),
  encode: lazy(() => import("../features/encode/encode-dialog.js")),
  share: lazy(() => import("../features/share/link-dialog.js")),
  embed: lazy(() => import("../features/share/embed-dialog.js")),
  scenes: lazy(() => import("../features/scene-editor/dialog.js")),
  publish: lazy(() => import("../features/scene-editor/publish.js")),
  work: lazy(() => import("../features/kept-work/dialog.js")),
  shortcuts: lazy(() => import("../features/keyboard/dialog.js")),
  save: lazy(() => import("../features/export/dialog.js")),
});

/** @type {Component} */
export function layout(lab, scope) {
  const { state, view } = lab;
  const controls = computed(() => state.settings.value.controls.join(" "));
  const panel = computed(() => state.settings.value.panel);
  /** Known before any frame is, so that the page doesn't jump when one arrives. */
  const plannedMaps = computed(
    () =>
      mapPlans(state.shown.value).length +
      Number(state.shown.value.baseline) +
      Number(lab.figure === "figure"),
  );
  const hasScenes = computed(() => scenesOf(lab).place.value > -1);
  const hasSceneCaption = computed(() => !!scenesOf(lab).showing.value?.caption);
  const hasAuthorsCaption = computed(() => !!state.settings.value.caption);
  const hasSketch = computed(() => !!state.progress.value?.sketch);
  const isMapLook = computed(() => state.settings.value.look === "map");
  const hasNextSteps = computed(() => isAfterFirstRun(lab) && has("data"));
  const hasControls = computed(() => mainControls(lab).length > 0);
  const hasOtherControls = computed(() => otherControls(lab).length > 0);
  const isAwake = followPointer(lab, scope);
  const isBare = computed(() => state.settings.value.bare);
  const isBehind = computed(() => state.isViewBehind.value && !state.running.value);
  const hasSelection = computed(() => state.lit.value.size > 0);
  scope.watch(() => {
    const { controls, panel } = state.settings.peek();
    const isIdle = controls.includes("tools") && !panel && !view.presenting.peek();
    if (hasSelection.value && isIdle) untracked(() => lab.set({ panel: "explore" }));
  });
  /** These need the whole side. */
  const isTall = computed(
    () =>
      has("tools") &&
      (panel.value === "sweep" || (panel.value === "explore" && hasSelection.value)),
  );
  /** @param {string} name */
  const has = (name) => controls.value.split(" ").includes(name);
  /**
   * @param {boolean} isShown
   * @param {string} area
   * @param {Component} component
   */
  const area = (isShown, area, component) =>
    isShown ? html`<div class=${area}>${mount(lab, component)}</div>` : nothing;
  const theMaps = () => html`${mount(lab, maps)}
    <div class="foot">${view.presenting.value ? [area(hasOtherControls.value, "transport", otherTransport), area(has("stats"), "stats", stats)] : has("tools") || has("data") ? mount(lab, departures) : nothing}${mount(lab, viewTools)}</div>
    ${area(state.needsPoster.value, "poster", poster)}${area(hasSketch.value, "sketch", sketch)}`;

  return () => {
    const hasPanel = panel.value !== "" || (!view.presenting.value && has("data"));
    const standIn = view.standIn.value;
    const hasCaption =
      (has("caption") || (hasAuthorsCaption.value && !isMapLook.value)) &&
      !hasSceneCaption.value &&
      !standIn;
    const hasTabs = !view.presenting.value && has("tools");
    return html`<div class="frame" tabindex="-1" data-mode=${host.value ? "inline" : lab.mode} lang=${spoken.value.tag} dir=${say("language.direction")} ?data-dark=${view.dark.value} ?data-bare=${isBare.value} ?data-figure=${lab.figure} ?data-untouched=${lab.figure && !standIn && !has("attraction") && !view.touched.value} ?data-presenting=${view.presenting.value} ?data-awake=${isAwake.value}>
      <div class="lab" ?data-side=${hasPanel || hasTabs} data-panel=${panel.value} ?data-tabs=${hasTabs} ?data-stand-in=${standIn} ?data-next-steps=${hasNextSteps.value} ?data-tall=${isTall.value} ?data-stats=${has("stats")} data-maps=${plannedMaps.value} data-look=${isMapLook.value ? "map" : "demo"}>
        ${view.presenting.value && lab.mode === "page" ? html`<h1 class="unseen">${say("menu.name")}</h1>` : nothing}
        ${area(hasTabs || (lab.mode === "page" && !view.presenting.value), "top", menu)}
        ${area(isMapLook.value && !view.presenting.value, "heading", heading)}
        <div class="stage">${standIn ? [mount(lab, standInStage), area(view.presenting.value, "foot", viewTools)] : theMaps()}${mount(lab, status)}${mount(lab, summary)}</div>
        ${standIn ? area(true, "transport", standInControls) : area(hasControls.value, "transport", mainTransport)}
        <div class="words" ?hidden=${!hasCaption && !hasScenes.value}>${area(hasCaption, "caption", caption)}${area(hasScenes.value, "scene-bar", sceneBar)}${area(view.presenting.value && hasSceneCaption.value && !standIn, "subline", subline)}</div>
        ${area(hasNextSteps.value, "next-steps", nextSteps)}
        ${area(has("stats") && !standIn && !view.presenting.value, "stats", stats)}
        ${area(hasTabs, "tabs", tabs)}
        <div class="panel" id="panel" role="group" aria-label=${say(`panel.${panel.value || "data"}`)} tabindex="0" aria-busy=${isBehind.value} ?hidden=${!hasPanel}>
          ${hasPanel ? mount(lab, PANELS[panel.value]) : nothing}
        </div>
      </div>
      ${mount(lab, dialogs)}
    </div>`;
  };
}
