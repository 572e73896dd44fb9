/** The views and the dialogs, by name. Each is downloaded when it is first opened. */
import {
  aboutOneMap,
  aboutOneRun,
  ifMadeHere,
  ifMethodHas,
} from "../features/map/about-one-map.js";
import { mount } from "../ui/component.js";
import { dialogHost } from "../ui/dialog.js";
import { lazy } from "../ui/lazy.js";

/** @import { Lab } from "../session/lab.js" */
/** @import { Component } from "../features/shared/component.js" */

const measures = aboutOneMap(lazy(() => import("../features/trust/trust.js")));
const pastOfTheRun = lazy(() => import("../features/run/timeline.js"));
/** @type {Component} */
const trust = (lab) => () => [mount(lab, pastOfTheRun), mount(lab, measures)];

/** By the `panel` setting. @type {Record<string, Component>} */
export const PANELS = {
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
  sweep: aboutOneMap(ifMadeHere(lazy(() => import("../features/compare/sweep.js")))),
  break: aboutOneMap(ifMadeHere(lazy(() => import("../features/break-it/break-it.js")))),
  trust,
  timeline: trust,
  cells: aboutOneRun(
    "cells",
    lazy(() => import("../features/inspect/tree.js")),
  ),
  python: ifMadeHere(lazy(() => import("../features/edit-code/panel.js"))),
  advanced: lazy(() => import("../features/settings/advanced.js")),
};

export const dialogs = dialogHost((/** @type {Lab} */ lab) => lab.view.dialog, {
  gallery: lazy(() => import("../features/gallery/dialog.js")),
  draw: lazy(() => import("../features/drawing/draw.js")),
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
