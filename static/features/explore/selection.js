/** A selection: its name, what can be done with it, and the questions that can be asked of it. */

import { batch, computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { mapToCsv } from "../../formats/csv.js";
import { say } from "../../locales/say.js";
import { partOf, unusedName } from "../../model/groups.js";
import { reachOf } from "../../model/methods.js";
import { modelOf } from "../../model/recipe.js";
import { regionOf } from "../../model/regions.js";
import {
  BROUGHT_BY_DATA,
  DATA_NAMES,
  hasImported,
  MAKERS,
  pick,
  RUN_NAMES,
} from "../../model/settings.js";
import { mount } from "../../ui/component.js";
import { button, toggle } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { inputOf } from "../../ui/format.js";
import { scenesOf } from "../scenes/scenes.js";
import { askOnDemand } from "../shared/ask-engine.js";
import { labelColoring } from "../shared/coloring.js";
import { rowList } from "../shared/row-list.js";
import { dataTitle } from "../shared/wording.js";
import { marks } from "./marks.js";
import { reality } from "./reality.js";

/** @import { Component } from "../shared/component.js" */

const PAGE = 50;
const FEWEST_TO_MAP = 4;
/** A part is mapped as the whole was, except by what belongs to the whole's own points. */
const PASSED_ON = [...RUN_NAMES, ...BROUGHT_BY_DATA].filter(
  (name) => ![...DATA_NAMES, "supervise"].includes(name),
);

/** @type {Component} */
function rows(lab, scope) {
  const coloring = labelColoring(lab);
  const shown = signal(PAGE);
  const points = computed(() => [...lab.view.selection.value]);
  scope.watch(() => {
    if (points.value) shown.value = PAGE;
  });
  const more = () => {
    shown.value *= 4;
  };
  return () => html`${rowList(lab, coloring.value, points.value.slice(0, shown.value))}
    ${points.value.length > shown.value ? html`<div class="small">${button(say("groups.more", { count: points.value.length - shown.value }), more)}</div>` : nothing}`;
}

/** @type {Record<string, Component>} */
const TABS = { what: marks, real: reality, rows };

/**
 * @param {import("@preact/signals-core").Signal<string>} tab
 * @returns {Component}
 */
export const selectionView = (tab) => (lab, scope) => {
  const { state, view } = lab;
  const askValues = askOnDemand(lab, scope, "values");
  /** The named group that it is, which may have lost points to a later one. */
  const group = computed(() =>
    state.groups.value.find(({ name, rows }) => {
      const chosen = view.selection.value;
      const names = state.groupColumn.value?.values ?? [];
      const isShown = (/** @type {number} */ row) => chosen.has(row) === (names[row] === name);
      const own = rows.filter((row) => chosen.has(row)).length;
      return own === chosen.size && (own === rows.length || rows.every(isShown));
    }),
  );

  /** A blank name removes the group. @param {Event} event */
  function rename(event) {
    const text = inputOf(event).value.trim();
    const rows = state.selectedRows.peek();
    const others = state.groups.peek().filter((each) => each !== group.peek());
    const name = unusedName(
      text,
      others.map((each) => each.name),
    );
    // Asked first, as a first group may become the colour.
    const column = state.column.peek();
    const levels = column?.role === "region" ? (state.regions.peek() ?? []) : [];
    const isRegion = levels.some((level) => regionOf(level, rows) >= 0);
    const old = group.peek();
    // A later group shows where two overlap, and a region's name must not hide the user's groups.
    const added = isRegion ? [{ name, rows }, ...others] : [...others, { name, rows }];
    const renamed = old
      ? state.groups.peek().map((each) => (each === old ? { ...old, name } : each))
      : added;
    batch(() => {
      lab.additions.setGroups(text ? renamed : others);
      if (text) lab.set({ color: (isRegion ? column : state.groupColumn.peek())?.name });
    });
  }

  function mapAlone() {
    const rows = state.selectedRows.peek();
    const name = group.peek()?.name;
    askValues({ rows }, ({ values }) => {
      const whole = scenesOf(lab).capture();
      const settings = state.shown.peek();
      const { data } = whole.frame;
      whole.frame.settings = { ...whole.frame.settings, ...pick(settings, ["src", "metadata"]) };
      const part = partOf(
        { ...data, distances: settings.metric === "precomputed", model: modelOf(whole.frame) },
        rows,
        values,
      );
      const title = say("groups.part", {
        part: name ?? say("count.rows", { count: rows.length }),
        whole: dataTitle(settings, data),
      });
      // A value that suits the whole may make every point of a part every other's neighbour.
      const most = Math.max(2, Math.floor((rows.length - 1) / 3));
      const reach = reachOf(settings);
      /** @type {Partial<import("#settings").Settings>} */
      const presets = {
        ...pick(settings, PASSED_ON),
        ...(settings.init === "given" && { init: "pca" }),
        ...(hasImported(settings) && { algorithm: MAKERS[0], compare: "" }),
        [reach]: Math.min(settings[reach], most),
      };
      lab.useTable({ ...part, name: title, whole }, {}, presets);
      lab.run();
    });
  }

  function save() {
    const frame = state.frame.peek();
    if (frame)
      download(
        mapToCsv(frame, state.activeMap.peek(), state.columns.peek(), {
          points: state.selectedRows.peek(),
        }),
        "tsne-selection.csv",
      );
  }

  /** @param {boolean} isOn */
  const hold = (isOn) =>
    batch(() => {
      const held = view.secondSelection.peek();
      view.secondSelection.value = isOn ? view.selection.peek() : new Set();
      if (isOn) view.selection.value = new Set();
      else if (!view.selection.peek().size) view.selection.value = held;
      tab.value = "what";
    });
  const clear = () =>
    batch(() => {
      view.selection.value = view.secondSelection.value = new Set();
    });

  return () => {
    const count = view.selection.value.size;
    const held = view.secondSelection.value.size;
    const canAsk = lab.has("engine");
    const open = canAsk ? tab.value : "rows";
    /** @param {string} name */
    const tabButton = (name) =>
      toggle(say(`groups.tab.${name}`), name === open, () => {
        tab.value = name;
      });
    const compare = toggle(
      held ? say("groups.against", { count: held }) : say("groups.hold"),
      held > 0,
      hold,
    );
    if (!count)
      return html`<p class="small" role="status">${say("groups.pick_other")}</p><div class="small">${compare}</div>`;
    return html`<div class="row small"><b role="status">${say("explore.selected", { count })}</b>
        ${keyed(view.selection.value, html`<input class="stretch" type="text" dir="auto" aria-label=${say("groups.name")} placeholder=${say("groups.name")} .value=${group.value?.name ?? ""} @change=${rename}>`)}
        ${button(say("button.clear"), clear)}</div>
      <div class="row small actions">${canAsk ? [compare, button(say("groups.alone"), mapAlone, { disabled: count < FEWEST_TO_MAP })] : nothing}${button(say("groups.save"), save)}</div>
      ${canAsk ? html`<div class="choices small" role="group" aria-label=${say("groups.questions")}>${Object.keys(TABS).map(tabButton)}</div>` : nothing}
      ${mount(lab, TABS[open])}`;
  };
};
