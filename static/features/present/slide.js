/** What a slide has, beside its headline and its map. All else waits for the pointer to move. */
import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { mount } from "../../ui/component.js";
import { whatTheLayerHas, whatTheSliderDid } from "../map/findings.js";
import { stats } from "../run/stats.js";
import { controlsOnOffer, transport } from "../run/transport.js";
import { scenesOf } from "../scenes/scenes.js";
import { sceneButtons } from "./scene-bar.js";

export { default as styles } from "./presenting.css";
export { sceneBar } from "./scene-bar.js";

/** @import { Component } from "../shared/component.js" */
/** @import { Lab } from "../../session/lab.js" */

const AWAKE_MS = 2500;

/** The one control that the author chose, or else all. @param {Lab} lab */
export function mainControls(lab) {
  const { slide } = lab.state.settings.value;
  const offered = controlsOnOffer(lab);
  if (slide === "auto") return offered;
  return offered.includes(slide) || (slide === "attraction" && offered.length) ? [slide] : [];
}

/** @param {Lab} lab */
const otherControls = (lab) =>
  controlsOnOffer(lab).filter((name) => !mainControls(lab).includes(name));

const otherTransport = transport(otherControls);

/**
 * All that a slide has no room for. It rests out of sight until the pointer moves.
 * @param {Component} tools the map's own buttons
 * @returns {Component}
 */
export const toolbar = (tools) => (lab, scope) => {
  const isAwake = followPointer(lab, scope);
  const hasMap = computed(() => !lab.view.standIn.value);
  const hasControls = computed(() => hasMap.value && otherControls(lab).length > 0);
  const hasScenes = computed(() => scenesOf(lab).place.value > -1);
  return () => html`<div class="foot toolbar" ?data-resting=${!isAwake.value}>
    ${hasControls.value ? html`<div class="transport">${mount(lab, otherTransport)}</div>` : nothing}
    ${hasMap.value && lab.has("stats") ? html`<div class="stats">${mount(lab, stats)}</div>` : nothing}
    ${hasScenes.value ? html`<div class="scene-bar">${mount(lab, sceneButtons)}</div>` : nothing}
    ${mount(lab, tools)}</div>`;
};

/** The line under a scene's headline, which tells what its slider has done. @type {Component} */
export function subline(lab) {
  const text = computed(() => whatTheSliderDid(lab) || whatTheLayerHas(lab));
  return () => text.value;
}

/**
 * Whether the pointer has just moved, or it or the keyboard is on a control that would be hidden.
 * @param {Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 */
function followPointer(lab, scope) {
  const { root } = lab;
  const isAwake = signal(false);
  let timer = 0;
  function rest() {
    const hasFocus = root?.querySelector(".toolbar :focus-visible");
    if (hasFocus || root?.querySelector(".toolbar:hover")) wake();
    else isAwake.value = false;
  }
  function wake() {
    isAwake.value = true;
    clearTimeout(timer);
    timer = window.setTimeout(rest, AWAKE_MS);
  }
  /** @param {PointerEvent} event */
  function onPointer({ type, target, buttons }) {
    // A drag is part of the show. A finger's first tap only wakes, as it can't see what it would press.
    const isOnControl = target instanceof Element && target.closest(".lab > .transport");
    if (!isOnControl && !(buttons && type === "pointermove")) wake();
  }
  if (root) {
    for (const type of ["pointermove", "click"]) scope.listen(root, type, onPointer);
    scope.listen(root, "keyup", ({ key }) => key === "Tab" && wake());
  }
  // Wherever the pointer was left, each click gives a clean slide. One by its own buttons wakes it again.
  scope.watch(() => {
    scenesOf(lab).slide.value;
    clearTimeout(timer);
    isAwake.value = false;
  });
  scope.onClose(() => clearTimeout(timer));
  return isAwake;
}
