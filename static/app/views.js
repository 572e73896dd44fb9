/** The views and the dialogs, by name. Each is downloaded when it is first opened. */
import { nothing } from "lit-html";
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

/**
 * The views that slides show. A talk fetches them a scene ahead.
 * @type {Record<string, () => Promise<{ default: Component }>>}
 */
export const VIEW_CODE = {
  step: () => import("../features/one-step/index.js"),
  unroll: () => import("../features/unroll/unroll.js"),
  inspect: () => import("../features/inspect/inspect.js"),
  springs: () => import("../features/inspect/springs.js"),
  matrices: () => import("../features/inspect/matrices.js"),
  cells: () => import("../features/inspect/tree.js"),
  break: () => import("../features/break-it/break-it.js"),
  trust: () => import("../features/trust/trust.js"),
};

const measures = aboutOneMap(lazy(VIEW_CODE.trust));
const pastOfTheRun = lazy(() => import("../features/run/timeline.js"));
/** @type {Component} */
const trust = (lab) => () => [
  lab.has("extras") ? mount(lab, pastOfTheRun) : nothing,
  mount(lab, measures),
];

/** By the `panel` setting. @type {Record<string, Component>} */
export const PANELS = {
  step: ifMethodHas("step", lazy(VIEW_CODE.step)),
  explore: lazy(() => import("../features/explore/index.js")),
  inspect: aboutOneRun("inspect", lazy(VIEW_CODE.inspect)),
  springs: aboutOneRun("springs", lazy(VIEW_CODE.springs)),
  matrices: aboutOneRun("matrices", lazy(VIEW_CODE.matrices)),
  unroll: lazy(VIEW_CODE.unroll),
  compare: lazy(() => import("../features/compare/compare.js")),
  sweep: aboutOneMap(ifMadeHere(lazy(() => import("../features/compare/sweep.js")))),
  break: aboutOneMap(ifMadeHere(lazy(VIEW_CODE.break))),
  trust,
  timeline: trust,
  cells: aboutOneRun("cells", lazy(VIEW_CODE.cells)),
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
  talks: lazy(() => import("../features/present/dialog.js")),
  scenes: lazy(() => import("../features/scene-editor/dialog.js")),
  publish: lazy(() => import("../features/scene-editor/publish.js")),
  work: lazy(() => import("../features/kept-work/dialog.js")),
  shortcuts: lazy(() => import("../features/keyboard/dialog.js")),
  save: lazy(() => import("../features/export/dialog.js")),
});
