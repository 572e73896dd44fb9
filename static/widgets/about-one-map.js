/** Views that describe one of the maps on screen say which, and say so if they can't. */
import { computed } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say, sayWithMarkup } from "../locales/say.js";
import { mount } from "./component.js";
import { mapTitle } from "./wording.js";

/** @import { Component } from "./component.js" */

/** @param {Component} view @returns {Component} */
export const aboutOneMap = (view) => (lab) => {
  const { frame, activeMap, mapCount } = lab.state;
  const title = computed(() =>
    frame.value && mapCount.value > 1 ? mapTitle(frame.value, activeMap.value) : "",
  );
  return () => html`${title.value ? html`<p class="small">${sayWithMarkup("map.described", { title: html`<b>${title.value}</b>` })}</p>` : nothing}
    ${mount(lab, view)}`;
};

/** For views of a run's own P, Q and forces. @param {Component} view @returns {Component} */
export const aboutOneRun = (view) =>
  aboutOneMap((lab) => {
    const { frame, activeMap } = lab.state;
    const obstacle = computed(() => {
      if (frame.value?.unrunCode) return say("map.code_not_run");
      return frame.value && !frame.value.used[activeMap.value] ? say("map.no_forces") : "";
    });
    return () => (obstacle.value ? html`<p>${obstacle.value}</p>` : mount(lab, view));
  });
