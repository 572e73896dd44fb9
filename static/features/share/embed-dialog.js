/** A figure for a blog post or a slide: how it looks, and the two ways to make one. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { LANGUAGES, RULES } from "#catalogue";
import { EMBED_CONTROLS } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { builtInPath } from "../../session/playback/recording-files.js";
import { mount } from "../../ui/component.js";
import { checkbox, select, textField, toggle } from "../../ui/controls.js";
import { choiceName } from "../shared/wording.js";
import { ofResult } from "./embed-result.js";
import { ofSettings } from "./embed-settings.js";

export { default as styles } from "./share.css";

/** @import { Settings } from "#settings" */
/** @import { Component } from "../shared/component.js" */
/** @typedef {Pick<Settings, "look" | "controls" | "theme" | "caption" | "panel" | "scenes" | "scene" | "step" | "lang" | "autoplay" | "loop" | "bare">} Chosen */
/**
 * @typedef {object} Look
 * @property {import("@preact/signals-core").ReadonlySignal<Chosen>} chosen settings of the embed
 * @property {(hasPython: boolean, more?: unknown) => unknown} form
 */

const ALL_CONTROLS = /** @type {Settings["controls"]} */ (RULES.controls.choices);
/** @type {Record<string, Pick<Settings, "look" | "controls">>} */
const LOOKS = {
  demo: { look: "demo", controls: EMBED_CONTROLS },
  map: { look: "map", controls: [] },
};

/**
 * @param {import("../../session/lab.js").Lab} lab
 * @returns {Look}
 */
function embedLook({ state }) {
  const { panel, theme, caption } = state.shown.peek();
  /** @type {import("@preact/signals-core").Signal<Chosen>} */
  const chosen = signal({
    ...LOOKS[state.frame.peek()?.own ? "map" : "demo"],
    theme,
    caption,
    panel: "",
    scenes: "",
    scene: 0,
    step: 0,
    lang: "",
    autoplay: false,
    loop: false,
    bare: false,
  });
  /** @param {Partial<Chosen>} changes */
  const change = (changes) => {
    chosen.value = { ...chosen.peek(), ...changes };
  };
  /**
   * @param {boolean} hasPython
   * @param {unknown} [more] further options
   */
  function form(hasPython, more) {
    const now = chosen.value;
    const controls = hasPython ? ALL_CONTROLS : EMBED_CONTROLS;
    /**
     * @param {string} name
     * @returns {(isOn: boolean) => void}
     */
    const show = (name) => (isOn) =>
      change({
        controls: ALL_CONTROLS.filter((key) => (key === name ? isOn : now.controls.includes(key))),
      });
    /** @param {string} name */
    const choice = (name) =>
      html`<button type="button" aria-pressed=${now.look === name} @click=${() => change(LOOKS[name])}>
        <b>${say(`choice.${name}`)}</b> <span class="small soft">${say(`embed.look.${name}`)}</span></button>`;
    const captionName = say(now.look === "map" ? "figure.title" : "setting.caption");
    return html`<div class="looks" role="group" aria-label=${say("setting.look")}>${Object.keys(LOOKS).map(choice)}</div>
      ${textField(captionName, now.caption, (caption) => change({ caption }))}
      <details class="options"><summary>${say("embed.options")}</summary>
      <fieldset class="ticks"><legend>${say("embed.show")}</legend>${controls.map((name) => checkbox(say(`embed.control.${name}`), now.controls.includes(name), show(name)))}</fieldset>
      <div class="row wide">
        ${checkbox(say("embed.autoplay"), now.autoplay, (autoplay) => change({ autoplay }))}
        ${checkbox(say("embed.loop"), now.loop, (loop) => change({ loop }))}
        ${checkbox(say("embed.bare"), now.bare, (bare) => change({ bare }))}
        ${panel && hasPython ? checkbox(say("embed.view"), !!now.panel, (isOn) => change({ panel: isOn ? panel : "" })) : nothing}</div>
      <div class="row wide">
        ${select(
          say("setting.theme"),
          (RULES.theme.choices ?? []).map((name) => [name, choiceName(name)]),
          now.theme,
          (theme) => change({ theme: /** @type {Settings["theme"]} */ (theme) }),
        )}
        ${select(say("setting.lang"), [["", choiceName("auto")], ...Object.entries(LANGUAGES)], now.lang, (lang) => change({ lang }))}</div>
      ${now.lang && now.lang !== "en" ? html`<p class="small soft">${say("embed.translated")}</p>` : nothing}
      ${more}</details>`;
  }
  return { chosen, form };
}

/** @type {Component} */
export default function embed(lab) {
  lab.pause();
  const frame = lab.state.frame.peek();
  const look = embedLook(lab);
  const ways = { result: ofResult(look), settings: ofSettings(look) };
  // Settings that the site has recorded play at once, and need no file.
  const isPlain = !frame || (!frame.origin && builtInPath(lab.state.shown.peek(), {}));
  const way = signal(/** @type {keyof typeof ways} */ (isPlain ? "settings" : "result"));
  /**
   * @param {keyof typeof ways} name
   * @param {string} label
   */
  const offer = (name, label) =>
    toggle(label, way.value === name, () => {
      way.value = name;
    });
  return () => html`<div class="row">${frame ? offer("result", say("embed.result")) : nothing}${offer("settings", say("embed.settings"))}
      <p class="small soft stretch">${way.value === "result" ? say("embed.result_about") : say("embed.settings_about")}</p></div>
    ${mount(lab, ways[way.value])}`;
}
