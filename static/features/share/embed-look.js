/** How an embed looks, and what its readers can do. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { LANGUAGES, RULES } from "#catalogue";
import { EMBED_CONTROLS } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { defaultsFor, isMadeUp, isStill } from "../../model/settings.js";
import { checkbox, select, textField } from "../../ui/controls.js";
import { choiceName } from "../shared/wording.js";
import { choiceCards } from "./choice-cards.js";

/** @import { Settings } from "#settings" */
/** @typedef {Pick<Settings, "look" | "controls" | "theme" | "caption" | "panel" | "scenes" | "scene" | "step" | "lang" | "autoplay" | "loop" | "bare">} Chosen */

const ALL_CONTROLS = /** @type {Settings["controls"]} */ (RULES.controls.choices);

/**
 * The looks that suit a map. A figure, such as one of the lesson's, is offered as it is.
 * @param {Settings} shown
 * @returns {Record<string, Pick<Settings, "look" | "controls" | "panel">>}
 */
function looksFor(shown) {
  const { data, compare } = shown;
  const isFigure = shown.look === "figure";
  const { controls: own, panel } = isFigure
    ? shown
    : defaultsFor(data, { look: "figure", compare });
  // In the lesson, the text round a figure says what it shows. In a post, its caption must.
  const needsCaption = isMadeUp(shown) && !panel;
  const controls = ALL_CONTROLS.filter(
    (name) => own.includes(name) || (needsCaption && name === "caption"),
  );
  return {
    ...(!isStill(shown) && { demo: { look: "demo", controls: EMBED_CONTROLS, panel: "" } }),
    ...((isFigure || isMadeUp(shown)) && { figure: { look: "figure", controls, panel } }),
    map: { look: "map", controls: [], panel: "" },
  };
}

/** @param {import("../../session/lab.js").Lab} lab */
export function embedLook({ state }) {
  const shown = state.shown.peek();
  const { panel, theme, caption } = shown;
  const looks = looksFor(shown);
  /** @type {import("@preact/signals-core").Signal<Chosen>} */
  const chosen = signal({
    ...looks[state.frame.peek()?.own ? "map" : shown.look],
    theme,
    caption,
    scenes: "",
    scene: 0,
    step: 0,
    lang: "",
    autoplay: false,
    loop: false,
    bare: true,
  });
  /** @param {Partial<Chosen>} changes */
  const change = (changes) => {
    chosen.value = { ...chosen.peek(), ...changes };
  };
  const cards = Object.keys(looks).map((name) => ({
    title: say(`choice.${name}`),
    about: say(`embed.look.${name}`),
    isChosen: () => chosen.value.look === name,
    choose: () => change(looks[name]),
  }));

  function form() {
    const { look, caption } = chosen.value;
    const captionName = say(look === "map" ? "figure.title" : "setting.caption");
    return html`${choiceCards(say("setting.look"), cards)}
      ${textField(captionName, caption, (text) => change({ caption: text }))}`;
  }

  /**
   * @param {boolean} hasPython
   * @param {boolean} seesHost whether it can learn its page's style
   */
  function options(hasPython, seesHost) {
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
    return html`<fieldset class="ticks"><legend>${say("embed.show")}</legend>${controls.map((name) => checkbox(say(`embed.control.${name}`), now.controls.includes(name), show(name)))}</fieldset>
      <div class="row wide">
        ${checkbox(say("embed.autoplay"), now.autoplay, (autoplay) => change({ autoplay }))}
        ${checkbox(say("embed.loop"), now.loop, (loop) => change({ loop }))}
        ${seesHost ? checkbox(say("embed.bare"), now.bare, (bare) => change({ bare })) : nothing}
        ${panel && hasPython ? checkbox(say("embed.view"), !!now.panel, (isOn) => change({ panel: isOn ? panel : "" })) : nothing}</div>
      <div class="row wide">
        ${select(
          say("setting.theme"),
          (RULES.theme.choices ?? []).map((name) => [name, choiceName(name)]),
          now.theme,
          (theme) => change({ theme: /** @type {Settings["theme"]} */ (theme) }),
        )}
        ${select(say("setting.lang"), [["", choiceName("auto")], ...Object.entries(LANGUAGES)], now.lang, (lang) => change({ lang }))}</div>
      ${now.lang && now.lang !== "en" ? html`<p class="small soft">${say("embed.translated")}</p>` : nothing}`;
  }
  return { chosen, form, options };
}
