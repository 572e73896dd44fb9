/** What the buttons and keys of several features do. */

import { batch } from "@preact/signals-core";
import { say } from "../../locales/say.js";
import { reachOf, uses } from "../../model/methods.js";
import { comparedName } from "../../model/settings.js";
import { fitPoints, project } from "../../plot/camera.js";
import { holdSlider } from "./listening.js";
import { settingName } from "./wording.js";

/** @import { Changes } from "../../model/settings.js" */
/** @import { Lab } from "../../session/lab.js" */

/**
 * Whether there is anything to pause: a run, or a jump that has shown its progress.
 * @param {Lab} lab
 */
export function isMoving({ state }) {
  if (state.python.value.state === "failed" && !state.frame.value?.recorded) return false;
  return state.running.value || (state.isJumping.value && !!state.progress.value);
}

/** @param {Lab} lab */
export const runOrPause = (lab) => (isMoving(lab) ? lab.pause() : lab.run());

/**
 * Changes a setting, unless each map has its own value of it.
 * @param {Lab} lab
 * @param {import("#settings").SettingName} name
 * @param {unknown} value
 */
export function setForAllMaps(lab, name, value) {
  const settings = lab.state.settings.peek();
  const setting = settingName(name);
  if (!uses(settings, name)) lab.notify(say("notice.unused", { setting }));
  else if (comparedName(settings) === name) lab.notify(say("notice.compared", { setting }));
  else lab.set({ [name]: value });
}

/**
 * Moves the chosen map's first slider by one, or to its next stop if it has stops.
 * @param {Lab} lab
 * @param {number} direction
 */
export function nudgeReach(lab, direction) {
  const settings = lab.state.settings.peek();
  const name = reachOf(lab.state.chosen.peek());
  const stops = name === reachOf(settings) ? lab.state.sliderStops.peek() : [];
  holdSlider(lab, name);
  const ahead = direction > 0 ? stops : stops.toReversed();
  if (stops.length)
    lab.slide(ahead.find((value) => (value - settings[name]) * direction > 0) ?? settings[name]);
  else setForAllMaps(lab, name, Math.max(2, settings[name] + direction));
}

/**
 * A live change shows nothing until the map moves.
 * @param {Lab} lab
 * @param {Changes} changes
 */
export function morph(lab, changes) {
  // A setting that the maps are compared by can't also be set for them all.
  if (comparedName(lab.state.settings.peek()) in changes)
    return lab.setAndRun({ ...changes, compare: "" });
  lab.set(changes);
  if (!lab.state.frame.peek()?.step) lab.run();
}

/** @param {Lab} lab */
export const newSeed = (lab) =>
  setForAllMaps(lab, "seed", (lab.state.settings.peek().seed + 1) % 2 ** 32);

/**
 * Pins the next or the previous point.
 * @param {Lab} lab
 * @param {number} direction
 */
export function nextPoint({ state, view: { pinned, hovered } }, direction) {
  const n = state.data.peek()?.points ?? 0;
  hovered.value = -1;
  if (n) pinned.value = (pinned.peek() < 0 ? 0 : pinned.peek() + direction + n) % n;
}

/** Closes the dialog, and brings the map into view, ready for Space. @param {Lab} lab */
export function closeToMap(lab) {
  lab.show("");
  const canvas = lab.root?.querySelector("canvas");
  canvas?.focus({ preventScroll: true });
  lab.root?.querySelector(".lab > *")?.scrollIntoView({ block: "nearest" });
}

const CLOSE_ZOOM = 2.5;

/**
 * Pins a point, and brings it to the middle of the map.
 * @param {Lab} lab
 * @param {number} point
 */
export function goToPoint({ state, view }, point) {
  const frame = state.frame.peek();
  const { width, height } = view.pane;
  if (!frame) return;
  const { positions } = frame.maps[state.activeMap.peek()];
  const camera = {
    ...view.camera.peek(),
    x: 0,
    y: 0,
    zoom: Math.max(view.camera.peek().zoom, CLOSE_ZOOM),
  };
  const fit = fitPoints(positions, frame.settings.dims, width, height);
  const { x, y } = project(positions, fit, camera, width, height);
  const side = Math.min(width, height);
  batch(() => {
    view.leaps.value++;
    view.camera.value = {
      ...camera,
      x: (width / 2 - x[point]) / side,
      y: (height / 2 - y[point]) / side,
    };
    view.hovered.value = -1;
    view.pinned.value = point;
  });
}
