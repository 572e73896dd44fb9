/** What an author does to a talk. */
import { batch } from "@preact/signals-core";
import { wayThrough } from "../../formats/scene-way.js";
import { writeScenes } from "../../formats/talk-file.js";
import { haveSameStart } from "../../model/recipe.js";
import { slidesOf } from "./clicks.js";
import { scenesOf } from "./scenes.js";

/** @import { Scene } from "../../formats/scene-file.js" */
/** @import { Lab } from "../../session/lab.js" */

/**
 * @param {Lab} lab
 * @param {Scene[]} list
 * @param {number} place where the talk has come to, in the new list
 * @param {number} click
 */
function arrange(lab, list, place, click = scenesOf(lab).click.peek()) {
  const scenes = scenesOf(lab);
  scenes.isUnsaved = list.length > 0;
  batch(() => {
    scenes.list.value = list;
    scenes.address.value = "";
    scenes.moveTo(list.length ? place : -1, click);
  });
}

/** Explore is where the author chose the colours, and is nothing for the hall to see. @param {Lab} lab */
function slideOnScreen(lab) {
  if (lab.state.settings.peek().panel === "explore") lab.set({ panel: "" });
  return scenesOf(lab).capture();
}

/** Puts what is on screen at the end of the talk. @param {Lab} lab */
export function addScene(lab) {
  const scenes = scenesOf(lab);
  const list = scenes.list.peek();
  arrange(lab, [...list, slideOnScreen(lab)], list.length, 0);
}

/**
 * @param {Lab} lab
 * @param {number} index
 */
export function removeScene(lab, index) {
  const { list, place } = scenesOf(lab);
  const now = place.peek();
  const after = now === index ? now - 0.5 : now > index ? now - 1 : now;
  arrange(lab, list.peek().toSpliced(index, 1), after);
}

/**
 * @param {Lab} lab
 * @param {number} index
 */
export function moveSceneUp(lab, index) {
  const { list, place } = scenesOf(lab);
  const all = list.peek();
  const now = place.peek();
  const after = now === index ? now - 1 : now === index - 1 ? index : now;
  arrange(lab, all.toSpliced(index - 1, 2, all[index], all[index - 1]), after);
}

/**
 * Gives a scene other slides.
 * @param {Lab} lab
 * @param {number} index
 * @param {Scene[]} slides
 * @param {number} [click] the one that is on screen now
 */
export function setSlides(lab, index, [first, ...clicks], click) {
  const { list, place } = scenesOf(lab);
  const scene = { ...first, clicks: clicks.length ? clicks : undefined };
  arrange(lab, list.peek().with(index, scene), place.peek(), click);
}

/** A scene's slides, without those that only its view's stages give it. @param {Scene} scene */
export const savedSlides = (scene) => (scene.clicks ? slidesOf(scene) : [scene]);

/**
 * @param {Lab} lab
 * @param {number} index
 * @param {number} removed
 */
export function removeClick(lab, index, removed) {
  const { list, place, click } = scenesOf(lab);
  const isPassed = index === place.peek() && removed <= click.peek();
  const slides = savedSlides(list.peek()[index]).toSpliced(removed, 1);
  setSlides(lab, index, slides, click.peek() - Number(isPassed));
}

/** Makes what is on screen the next click, with the way that the map came to it. @param {Lab} lab */
export function addClick(lab) {
  const scenes = scenesOf(lab);
  const place = scenes.place.peek();
  const scene = scenes.list.peek()[place];
  // The stages that it has been walked through become its own clicks.
  const slides = scene.clicks ? slidesOf(scene) : slidesOf(scene).slice(0, scenes.click.peek() + 1);
  const click = scenes.click.peek();
  const before = slides[click].frame;
  const now = slideOnScreen(lab);
  const frames = haveSameStart(before, now.frame) ? (lab.state.history.peek()?.frames ?? []) : [];
  const way = wayThrough(
    frames.filter(({ step }) => step >= before.step && step <= now.frame.step),
  );
  batch(() => {
    lab.pause();
    setSlides(lab, place, slides.toSpliced(click + 1, 0, way ? { ...now, way } : now), click + 1);
  });
}

/** @param {Scene[]} scenes */
export const fileOf = (scenes) => new Blob([writeScenes(scenes)], { type: "application/json" });
