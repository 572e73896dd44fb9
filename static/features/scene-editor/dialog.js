/** Collect scenes for a talk, and keep them in one file. */

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { RULES } from "#catalogue";
import { say } from "../../locales/say.js";
import { applyChanges, isStill } from "../../model/settings.js";
import { attempts } from "../../ui/attempts.js";
import { chooseFiles } from "../../ui/choose-files.js";
import { button, select } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { inputOf } from "../../ui/format.js";
import { clickText } from "../present/click-text.js";
import { wordsOf } from "../scenes/clicks.js";
import {
  addScene,
  fileOf,
  moveSceneUp,
  removeClick,
  removeScene,
  savedSlides,
  setSlides,
} from "../scenes/editing.js";
import { scenesOf } from "../scenes/scenes.js";
import { keptNote } from "../shared/kept-note.js";
import { dataTitle, mainSetting } from "../shared/wording.js";

export { default as styles } from "./scene-editor.css";

/** @import { Scene } from "../../formats/scene-file.js" */
/** @import { Component } from "../shared/component.js" */

const SLIDES = RULES.slide.choices ?? [];

/** @param {Scene} scene */
function describe({ frame: { settings, step, own } }) {
  return say(isStill(settings) ? "scenes.about_still" : "scenes.about", {
    data: dataTitle(settings, own),
    setting: mainSetting(settings),
    step,
  });
}

/** @type {Component} */
export default function scenesDialog(lab) {
  const scenes = scenesOf(lab);
  const { attempt, failure } = attempts();

  function add() {
    addScene(lab);
    const captions = lab.root?.querySelectorAll(".scenes > li:last-child > .row > .caption-field");
    /** @type {HTMLElement | undefined} */ (captions?.[0])?.focus();
  }

  function save() {
    download(fileOf(scenes.list.peek()), "tsne-scenes.json");
    scenes.isUnsaved = false;
  }

  /**
   * @param {string} label
   * @param {string} sign
   * @param {() => unknown} action
   */
  const tool = (label, sign, action, disabled = false) =>
    html`<button type="button" aria-label=${label} ?disabled=${disabled} @click=${action}>${sign}</button>`;

  /**
   * @param {Scene} scene
   * @param {number} i
   */
  function row(scene, i) {
    const slides = savedSlides(scene);
    const number = i + 1;
    /**
     * A slide's caption and notes, with its buttons.
     * @param {number} click
     * @param {{ caption: string, notes: string, show: string }} labels
     * @param {unknown[]} tools
     */
    function fields(click, labels, ...tools) {
      const { caption, notes } = wordsOf(slides[click]);
      /** @type {(field: "caption" | "notes") => (event: Event) => void} */
      const rewrite = (field) => (event) => {
        const words = { caption, notes, [field]: inputOf(event).value, translations: undefined };
        setSlides(lab, i, slides.with(click, { ...slides[click], ...words }));
      };
      return html`<div class="row">
        <input class="stretch caption-field" type="text" dir="auto" aria-label=${labels.caption} placeholder=${click ? say("scenes.same_caption") : say("scenes.caption")} .value=${live(caption)} @input=${rewrite("caption")}>
        ${tool(labels.show, say("scenes.show"), () => scenes.show(i, click) && lab.show(""))}${tools}</div>
        <textarea class="notes small" rows=${click ? 1 : 2} dir="auto" aria-label=${labels.notes} placeholder=${say("scenes.notes")} .value=${live(notes)} @input=${rewrite("notes")}></textarea>`;
    }
    /** @param {number} click */
    function clickRow(click) {
      const values = { number, click };
      const labels = {
        caption: say("scenes.caption_of_click", values),
        notes: say("scenes.notes_of_click", values),
        show: say("scenes.show_click", values),
      };
      const remove = tool(say("scenes.remove_click", values), "✕", () =>
        removeClick(lab, i, click),
      );
      return html`<li><p>${clickText(slides[click - 1], slides[click])}</p>${fields(click, labels, remove)}</li>`;
    }
    /** @param {string} slide */
    function chooseControl(slide) {
      if (i === scenes.place.peek() && scenes.showing.peek()) lab.set({ slide });
      const changed = slides.map(({ frame, ...rest }) => ({
        ...rest,
        frame: { ...frame, settings: applyChanges(frame.settings, { slide }).settings },
      }));
      setSlides(lab, i, changed);
    }
    const labels = {
      caption: say("scenes.caption_of", { number }),
      notes: say("scenes.notes_of", { number }),
      show: say("scenes.show_one", { number }),
    };
    const clicks = [...slides.keys()].slice(1);
    return html`<li>${fields(
      0,
      labels,
      tool(say("scenes.move_up", { number }), "↑", () => moveSceneUp(lab, i), i === 0),
      tool(say("scenes.remove", { number }), "✕", () => removeScene(lab, i)),
    )}
      <div class="row spread small"><p class="soft">${describe(scene)}</p>${select(
        say("setting.slide"),
        SLIDES.map((name) => [name, say(`slide.${name}`)]),
        scene.frame.settings.slide,
        chooseControl,
      )}</div>
      ${clicks.length ? html`<details class="clicks"><summary>${say("scenes.clicks", { count: clicks.length })}</summary><ol>${clicks.map(clickRow)}</ol></details>` : nothing}</li>`;
  }

  return () => {
    const list = scenes.list.value;
    return html`<p class="soft">${say("scenes.intro")}</p>
      ${list.length ? html`<ol class="scenes scroll">${list.map(row)}</ol>` : nothing}
      ${failure()}
      <div class="row">
        ${button(say("scenes.add"), () => attempt(add), { primary: true })}
        ${button(say("scenes.download"), () => attempt(save), { disabled: !list.length })}
        ${button(say("scenes.open"), () => chooseFiles(lab, ([file]) => attempt(() => scenes.open(file)), ".json"))}
        ${list.length ? [button(say("dialog.publish"), () => lab.show("publish")), button(say("scenes.new"), () => attempt(() => scenes.replace([], "")))] : nothing}
      </div>
      ${list.length && !scenes.address.value ? keptNote(lab, "talk") : nothing}`;
  };
}
