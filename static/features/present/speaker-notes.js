/** A second window for the speaker: the scene's notes, the next scene, and a clock. */

import { signal } from "@preact/signals-core";
import { html, render } from "lit-html";
import { say, spoken } from "../../locales/say.js";
import { Scope } from "../../ui/component.js";
import { scenesOf } from "../scenes/scenes.js";
import style from "./speaker-notes.css";
import { turnPage } from "./turn-page.js";

/** @import { Lab } from "../../session/lab.js" */

/** @type {Record<string, number>} */
const TURNS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/** @param {number} ms */
const clock = (ms) =>
  `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

/**
 * @param {Lab} lab
 * @param {Window} popup
 * @param {Scope} scope
 */
function fill(lab, popup, scope) {
  const started = signal(Date.now());
  const now = signal(Date.now());
  const timer = setInterval(() => {
    now.value = Date.now();
  }, 500);
  scope.onClose(() => clearInterval(timer));
  const restart = () => {
    started.value = now.value = Date.now();
  };
  scope.listen(popup, "keydown", (event) => {
    if (!TURNS[event.key]) return;
    event.preventDefault();
    turnPage(lab, TURNS[event.key]);
  });
  const { document: page } = popup;
  page.title = say("scenes.notes");
  Object.assign(page.documentElement, { lang: spoken.peek().tag, dir: say("language.direction") });
  // A host page's policy may forbid a style element, but never a sheet that a script makes.
  const sheet = new /** @type {typeof window} */ (popup).CSSStyleSheet();
  sheet.replaceSync(style);
  page.adoptedStyleSheets = [sheet];
  scope.watch(() => {
    const list = scenesOf(lab).list.value;
    const place = scenesOf(lab).place.value;
    const scene = list[place];
    const next = list[scenesOf(lab).beside(1)];
    render(
      html`<header><button aria-label=${say("scenes.previous")} @click=${() => turnPage(lab, -1)}>‹</button>${scene ? place + 1 : "–"} / ${list.length}
          <button aria-label=${say("scenes.next")} @click=${() => turnPage(lab, 1)}>›</button>
          <button class="clock" title=${say("scenes.restart_clock")} @click=${restart}>${clock(now.value - started.value)}</button></header>
        <main><h1>${scene?.caption}</h1><p>${scene?.notes}</p></main>
        <footer>${next ? say("scenes.coming", { caption: next.caption }) : say("scenes.the_last")}</footer>`,
      page.body,
    );
  });
}

/**
 * @param {Lab} lab
 * @param {Scope} owner closes the window with itself
 * @returns {() => void} opens it
 */
export function speakerNotes(lab, owner) {
  const scope = new Scope();
  /** @type {Window | null} */
  let popup = null;
  owner.onClose(() => scope.close());
  owner.listen(window, "pagehide", () => scope.close());
  return () => {
    if (popup && !popup.closed) return popup.focus();
    scope.close();
    const opened = window.open("", "_blank", "popup,width=680,height=600");
    popup = opened;
    if (!opened) return lab.notify(say("scenes.no_window"));
    scope.onClose(() => opened.close());
    scope.listen(opened, "pagehide", () => scope.close());
    fill(lab, opened, scope);
  };
}
