/** Where each part goes. `model/screens.js` says which of them a screen has. */

import { computed, untracked } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { host } from "../features/host/host.js";
import { caption } from "../features/map/caption.js";
import { maps } from "../features/map/maps.js";
import { sketch } from "../features/map/sketch.js";
import { summary } from "../features/map/summary.js";
import { stats } from "../features/run/stats.js";
import { status } from "../features/run/status.js";
import { controlsOnOffer, transport } from "../features/run/transport.js";
import { scenesOf } from "../features/scenes/scenes.js";
import { offersNextSteps } from "../features/shared/first-run.js";
import { say, spoken } from "../locales/say.js";
import { MAX_MAPS, mapPlans } from "../model/settings.js";
import { mount } from "../ui/component.js";
import { lazy, onDemand, unavailable } from "../ui/lazy.js";
import { adoptStyles } from "../ui/styles.js";
import { viewTools } from "./view-tools.js";
import { dialogs, PANELS, VIEW_CODE } from "./views.js";

/** @import { Lab } from "../session/lab.js" */
/** @import { Component } from "../features/shared/component.js" */

const workbenchCode = onDemand(() => import("./workbench.js"));
const slideCode = onDemand(() => import("../features/present/slide.js"));
const poster = lazy(() => import("../features/gallery/poster.js"));
const premise = lazy(() => import("../features/gallery/premise.js"));
const heading = lazy(() => import("../features/map-look/heading.js"));
const nextSteps = lazy(() => import("../features/gallery/next-steps.js"));

/** @type {Component} */
const standInStage = (lab) => () => lab.view.standIn.value?.stage();
/** @type {Component} */
const standInControls = (lab) => () => lab.view.standIn.value?.controls();

/** @param {Lab} lab */
const needsWorkbench = (lab) => lab.has("menu") || lab.has("data");
/** @param {Lab} lab */
const hasScenes = (lab) => scenesOf(lab).place.value > -1;
/** @param {Lab} lab */
const needsSlide = (lab) => lab.has("toolbar") || hasScenes(lab);

/** The controls under the map. A slide may have only some of them there. @param {Lab} lab */
function mainControls(lab) {
  const slide = lab.has("toolbar") && slideCode();
  return slide ? slide.mainControls(lab) : controlsOnOffer(lab);
}
const mainTransport = transport(mainControls);

/** @type {Component} */
function toolbar(lab) {
  const slide = computed(slideCode);
  return () => (slide.value ? mount(lab, slide.value.toolbar(viewTools)) : mount(lab, viewTools));
}

/**
 * Nothing is shown until the first screen's code has come, so that nothing jumps.
 * @type {Component}
 */
export function screen(lab, scope) {
  const workbench = computed(() => (needsWorkbench(lab) ? workbenchCode() : undefined));
  const slide = computed(() => (needsSlide(lab) ? slideCode() : undefined));
  scope.watch(() => {
    for (const code of [workbench.value, slide.value])
      if (code && lab.root) adoptStyles(lab.root, code.styles);
  });
  scope.watch(() => {
    // A failure is told if the view is then opened.
    for (const { frame } of scenesOf(lab).upcoming.value)
      VIEW_CODE[frame.settings.panel]?.().catch(() => {});
  });
  let hasOpened = false;
  return () => {
    hasOpened ||= workbench.value !== null;
    const hasFailed = workbench.value === false || slide.value === false;
    return html`${hasFailed ? unavailable() : nothing}${hasOpened ? mount(lab, layout) : nothing}`;
  };
}

/** Takes files for as long as it is mounted. @type {Component} */
function fileDrop(lab, scope) {
  const territory = lab.mode === "inline" ? lab.root?.host : document;
  const workbench = workbenchCode();
  if (workbench && territory) workbench.acceptFiles(lab, scope, territory);
  return () => nothing;
}

/** @type {Component} */
function layout(lab, scope) {
  const { state, view } = lab;
  const panel = computed(() => state.settings.value.panel);
  /** Known before any frame is, so that the page doesn't jump when one arrives. */
  const plannedMaps = computed(() => {
    const shown = state.shown.value;
    const others = Number(shown.baseline) + Number(lab.has("truth") && lab.has("maps"));
    return Math.min(MAX_MAPS, mapPlans(shown).length + others);
  });
  const hasSceneBar = computed(() => hasScenes(lab));
  const hasSceneCaption = computed(
    () => !!scenesOf(lab).showing.value && !!scenesOf(lab).caption.value,
  );
  const hasAuthorsCaption = computed(() => !!state.settings.value.caption && !lab.has("heading"));
  const sketched = computed(() => {
    const shown = state.progress.value?.sketch;
    if (!shown) return "";
    return shown.columns && shown.columns === state.frame.value?.data.columns ? "map" : "new-data";
  });
  const look = computed(() => state.settings.value.look);
  const hasNextSteps = computed(() => offersNextSteps(lab));
  const hasControls = computed(() => mainControls(lab).length > 0);
  const isBare = computed(() => state.settings.value.bare);
  const isBehind = computed(() => state.isViewBehind.value && !state.running.value);
  const hasSelection = computed(() => state.lit.value.size > 0);
  scope.watch(() => {
    if (hasSelection.value)
      untracked(() => lab.has("tabs") && !panel.value && lab.set({ panel: "explore" }));
  });
  /** These need the whole side. */
  const isTall = computed(
    () =>
      lab.has("tabs") &&
      (panel.value === "sweep" || (panel.value === "explore" && hasSelection.value)),
  );
  /**
   * @param {string} name
   * @param {Component | false | null | undefined} component
   */
  const area = (name, component) =>
    component ? html`<div class=${name}>${mount(lab, component)}</div>` : nothing;

  return () => {
    const workbench = (needsWorkbench(lab) && workbenchCode()) || null;
    const slide = (needsSlide(lab) && slideCode()) || null;
    const standIn = view.standIn.value;
    const hasTabs = lab.has("tabs") && !!workbench;
    const side = PANELS[panel.value] ?? (lab.has("data") && workbench?.overview);
    const isSlide = lab.has("toolbar");
    const isFigure = look.value === "figure" && lab.mode !== "page";
    const hasPremise = lab.has("premise") && !hasSceneCaption.value;
    const hasHeadline = hasSceneCaption.value || (hasPremise && (isSlide || isFigure));
    const hasCaption = (lab.has("caption") || hasAuthorsCaption.value) && !hasHeadline && !standIn;
    const foot = isSlide
      ? mount(lab, toolbar)
      : standIn
        ? nothing
        : html`<div class="foot">${lab.has("departures") && workbench ? mount(lab, workbench.departures) : nothing}${mount(lab, viewTools)}</div>`;
    const covers = html`${area("poster", state.needsPoster.value && poster)}${area("sketch", !!sketched.value && sketch)}`;
    return html`<div class="frame" tabindex="-1" data-mode=${host.value ? "inline" : lab.mode} lang=${spoken.value.tag} dir=${say("language.direction")} ?data-dark=${view.dark.value} ?data-bare=${isBare.value} ?data-figure=${isFigure && !isSlide} ?data-presenting=${isSlide}>
      <div class="lab" ?data-side=${!!side || hasTabs} data-panel=${panel.value} ?data-tabs=${hasTabs} ?data-stand-in=${standIn} ?data-next-steps=${hasNextSteps.value} ?data-tall=${isTall.value} ?data-stats=${lab.has("stats")} ?data-truth=${lab.has("truth") && lab.has("maps")} data-sketch=${sketched.value} data-maps=${plannedMaps.value} data-look=${look.value}>
        ${isSlide && lab.mode === "page" ? html`<h1 class="unseen">${say("menu.name")}</h1>` : nothing}
        ${area("top", lab.has("menu") && workbench?.menu)}
        ${area("heading", lab.has("heading") && heading)}
        ${area("premise", hasPremise && !isSlide && premise)}
        <div class="stage">${mount(lab, standIn ? standInStage : maps)}${foot}${standIn ? nothing : covers}${mount(lab, status)}${mount(lab, summary)}</div>
        ${area("transport", standIn ? standInControls : hasControls.value && mainTransport)}
        <div class="words" ?hidden=${!hasCaption && !hasSceneBar.value && !(hasPremise && isSlide)}>${area("premise", hasPremise && isSlide && premise)}${area("caption", hasCaption && caption)}${area("scene-bar", hasSceneBar.value && slide?.sceneBar)}${area("subline", lab.has("subline") && hasHeadline && !standIn && slide?.subline)}</div>
        ${area("next-steps", hasNextSteps.value && nextSteps)}
        ${area("stats", lab.has("stats") && !standIn && !isSlide && stats)}
        ${area("tabs", hasTabs && workbench?.tabs)}
        <div class="panel" id="panel" role="group" aria-label=${say(`panel.${panel.value || "data"}`)} tabindex="0" aria-busy=${isBehind.value} ?hidden=${!side}>
          ${side ? mount(lab, side) : nothing}
        </div>
      </div>
      ${mount(lab, dialogs)}${lab.has("data") && workbench ? mount(lab, fileDrop) : nothing}
    </div>`;
  };
}
