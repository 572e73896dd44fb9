/** Views that describe one of the maps on screen say which, and say so if they can't. */

import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { METHODS } from "#catalogue";
import { ofMethod, say, sayWithMarkup } from "../../locales/say.js";
import { ELSEWHERE } from "../../model/settings.js";
import { mount } from "../../ui/component.js";
import { lazy } from "../../ui/lazy.js";
import { mapTitle } from "../shared/wording.js";

/** @import { Component } from "../shared/component.js" */

/**
 * @param {Component} view
 * @returns {Component}
 */
export const aboutOneMap = (view) => (lab) => {
  const { frame, activeMap, mapCount } = lab.state;
  const title = computed(() =>
    frame.value && mapCount.value > 1 ? mapTitle(frame.value, activeMap.value) : "",
  );
  return () => html`${title.value ? html`<p class="small">${sayWithMarkup("map.described", { title: html`<b>${title.value}</b>` })}</p>` : nothing}
    ${mount(lab, view)}`;
};

const notMadeHere = lazy(() => import("./not-made-here.js"));

/**
 * For views of how a map is made.
 * @param {Component} view
 * @returns {Component}
 */
export const ifMadeHere = (view) => (lab) => () =>
  mount(lab, lab.state.algorithm.value === ELSEWHERE ? notMadeHere : view);

/**
 * A view, or why the map's method has none such.
 * @param {string} name
 * @param {Component} view
 * @returns {Component}
 */
export const ifMethodHas = (name, view) =>
  ifMadeHere((lab) => () => {
    const algorithm = lab.state.algorithm.value;
    return METHODS[algorithm].views.includes(name)
      ? mount(lab, view)
      : html`<p>${say(ofMethod(`absent.${name}`, algorithm))}</p>`;
  });

/**
 * For views of a run's own graph and forces.
 * @param {string} name
 * @param {Component} shown
 * @returns {Component}
 */
export const ifRunHas = (name, shown) => (lab) => {
  const view = ifMethodHas(name, shown);
  const { frame, activeMap } = lab.state;
  const obstacle = computed(() => {
    if (frame.value?.unrunCode) return say("map.code_not_run");
    return frame.value && !frame.value.used[activeMap.value] ? say("map.no_forces") : "";
  });
  return () => (obstacle.value ? html`<p>${obstacle.value}</p>` : mount(lab, view));
};

/**
 * @param {string} name
 * @param {Component} shown
 */
export const aboutOneRun = (name, shown) => aboutOneMap(ifRunHas(name, shown));
