/** What a slide has, beside its headline and its map. All else waits for the pointer to move. */
import { computed, signal } from "@preact/signals-core";
import { whatTheLayerHas, whatTheSliderDid } from "../map/findings.js";
import { controlsOnOffer } from "../run/transport.js";

/** @import { Lab } from "../../session/lab.js" */

const AWAKE_MS = 2500;

/** The controls under the map: on a slide, only the one that its author chose. @param {Lab} lab */
export function mainControls(lab) {
  const { slide } = lab.state.settings.value;
  const offered = controlsOnOffer(lab);
  if (!lab.view.presenting.value || slide === "auto") return offered;
  return offered.includes(slide) || (slide === "attraction" && offered.length) ? [slide] : [];
}

/** @param {Lab} lab */
export const otherControls = (lab) =>
  controlsOnOffer(lab).filter((name) => !mainControls(lab).includes(name));

/** The line under a scene's headline, which tells what its slider has done. @type {import("../shared/component.js").Component} */
export function subline(lab) {
  const text = computed(() => whatTheSliderDid(lab) || whatTheLayerHas(lab));
  return () => text.value;
}

/**
 * Whether the pointer has just moved, or the keyboard is on a control that would be hidden.
 * @param {Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 */
export function followPointer({ root, view }, scope) {
  const isAwake = signal(false);
  let timer = 0;
  function rest() {
    const hasFocus = root?.querySelector(":is(.foot, .scene-bar, .stages) :focus-visible");
    if (hasFocus) wake();
    else isAwake.value = false;
  }
  function wake() {
    if (!view.presenting.peek()) return;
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
  scope.onClose(() => clearTimeout(timer));
  return isAwake;
}
