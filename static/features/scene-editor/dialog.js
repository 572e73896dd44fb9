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

  /**
   * @param {Scene} scene
   * @param {number} i
   * @param {Scene[]} all
   */
  function row(scene, i, all) {
    /**
     * @param {string} label
     * @param {string} sign
     * @param {() => unknown} action
     */
    const tool = (label, sign, action, disabled = false) =>
      html`<button type="button" aria-label=${say(label, { number: i + 1 })} ?disabled=${disabled} @click=${action}>${sign}</button>`;
    /**
     * @param {"caption" | "notes"} field
     * @returns {(event: Event) => void}
     */
    const rewrite = (field) => (event) =>
      scenes.arrange(all.with(i, { ...scene, [field]: inputOf(event).value }));
    /** @param {string} slide */
    function chooseControl(slide) {
      const settings = applyChanges(scene.frame.settings, { slide }).settings;
      if (scene === scenes.showing.peek()) lab.set({ slide });
      scenes.arrange(all.with(i, { ...scene, frame: { ...scene.frame, settings } }));
    }
    return html`<li><div class="row">
      <input class="stretch caption-field" type="text" aria-label=${say("scenes.caption_of", { number: i + 1 })} placeholder=${say("scenes.caption")} .value=${live(scene.caption)} @input=${rewrite("caption")}>
      ${tool("scenes.show_one", say("scenes.show"), () => scenes.show(i) && lab.show(""))}
      ${tool("scenes.move_up", "↑", () => scenes.arrange(all.with(i, all[i - 1]).with(i - 1, scene)), i === 0)}
      ${tool("scenes.remove", "✕", () => scenes.arrange(all.toSpliced(i, 1)))}</div>
      <textarea class="notes small" rows="2" aria-label=${say("scenes.notes_of", { number: i + 1 })} placeholder=${say("scenes.notes")} .value=${live(scene.notes)} @input=${rewrite("notes")}></textarea>
      <div class="row spread small"><p class="soft">${describe(scene)}</p>${select(
        say("setting.slide"),
        SLIDES.map((name) => [name, say(`slide.${name}`)]),
        scene.frame.settings.slide,
        chooseControl,
      )}</div></li>`;
  }

  return () => {
    const list = scenes.list.value;
    return html`<p class="soft">${say("scenes.intro")}</p>
      ${list.length ? html`<ol class="scenes scroll">${list.map(row)}</ol>` : nothing}
      ${failure()}
      <div class="row">
        ${button(say("scenes.add"), () => attempt(() => scenes.add()), { primary: true })}
        ${button(say("scenes.download"), () => attempt(() => download(scenes.toFile(), "tsne-scenes.json")), { disabled: !list.length })}
        ${button(say("scenes.open"), () => chooseFiles(lab, ([file]) => attempt(() => scenes.open(file)), ".json"))}
        ${list.length ? [button(say("dialog.publish"), () => lab.show("publish")), button(say("scenes.new"), () => attempt(() => scenes.replace([], "")))] : nothing}
      </div>
      ${list.length && !scenes.address.value ? keptNote(lab, "talk") : nothing}`;
  };
}
