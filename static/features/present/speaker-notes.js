/** A second window for the speaker: the slide's notes, what the next click does, and a clock. */

import { signal } from "@preact/signals-core";
import { html, nothing, render } from "lit-html";
import { say, spoken } from "../../locales/say.js";
import { Scope } from "../../ui/component.js";
import { wordsOf } from "../scenes/clicks.js";
import { scenesOf } from "../scenes/scenes.js";
import { clickText } from "./click-text.js";
import { notesWindowOf } from "./full-screen.js";
import style from "./speaker-notes.css";
import { turnPage } from "./turn-page.js";

/** @import { Lab } from "../../session/lab.js" */

/** Some clickers send these. @type {Record<string, string>} */
const AS_PAGE_KEYS = { ArrowRight: "PageDown", ArrowLeft: "PageUp" };

/** It outlasts the button that opened it, which a slide replaces. @type {WeakMap<Lab, Window>} */
const windows = new WeakMap();

/** @param {number} ms */
const clock = (ms) =>
  `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}`;

/**
 * The name of a button that goes back or on.
 * @param {Lab} lab
 * @param {number} direction
 */
export function turnLabel(lab, direction) {
  const scenes = scenesOf(lab);
  if (scenes.beside(direction)?.place === scenes.place.value)
    return direction > 0 ? say("scenes.next_click") : say("scenes.previous_click");
  return direction > 0 ? say("scenes.next") : say("scenes.previous");
}

/** @param {Lab} lab */
function whatComesNext(lab) {
  const scenes = scenesOf(lab);
  const next = scenes.beside(1);
  if (!next) return say("scenes.the_last");
  if (!next.click)
    return say("scenes.coming", { caption: wordsOf(scenes.list.value[next.place]).caption });
  const slides = scenes.slides.value;
  return say("scenes.coming_click", {
    what: clickText(slides[next.click - 1], slides[next.click]),
  });
}

/**
 * Gives a key to the lab, as if it had been pressed there.
 * @param {Lab} lab
 * @param {KeyboardEvent} event
 */
function passKey(lab, event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isOnButton = /** @type {Element} */ (event.target).localName === "button";
  if (key === " " && isOnButton) return; // Only Tab brings the focus to one.
  if (key === "Escape" && lab.view.dialog.peek()) return lab.show("");
  const given = { key: AS_PAGE_KEYS[key] ?? key, ctrlKey, metaKey, altKey };
  const copy = new KeyboardEvent("keydown", {
    ...given,
    bubbles: true,
    composed: true,
    cancelable: true,
  });
  lab.touch();
  if (!lab.root?.host.dispatchEvent(copy)) event.preventDefault();
}

/** A button that is clicked must not take the focus, or Space would press it again. @param {Event} event */
const leaveFocus = (event) => event.preventDefault();

/**
 * @param {Lab} lab
 * @param {Window} popup
 * @param {Scope} scope
 */
function fill(lab, popup, scope) {
  const scenes = scenesOf(lab);
  const started = signal(Date.now());
  const now = signal(Date.now());
  const timer = setInterval(() => {
    now.value = Date.now();
    if (!lab.root?.host.isConnected) scope.close();
  }, 500);
  scope.onClose(() => clearInterval(timer));
  const restart = () => {
    started.value = now.value = Date.now();
  };
  scope.listen(popup, "keydown", (event) => passKey(lab, event));
  const { document: page } = popup;
  // A host page's policy may forbid a style element, but never a sheet that a script makes.
  const sheet = new /** @type {typeof window} */ (popup).CSSStyleSheet();
  sheet.replaceSync(style);
  page.adoptedStyleSheets = [sheet];
  scope.watch(() => {
    page.title = say("scenes.notes");
    Object.assign(page.documentElement, { lang: spoken.value.tag, dir: say("language.direction") });
  });
  /**
   * @param {string} sign
   * @param {number} direction
   */
  const go = (sign, direction) =>
    html`<button aria-label=${turnLabel(lab, direction)} @click=${() => turnPage(lab, direction)}>${sign}</button>`;
  scope.watch(() => {
    const clicks = scenes.slides.value.length - 1;
    const place = clicks < 0 ? "–" : scenes.place.value + 1;
    const isInWindow = notesWindowOf(lab).hasEndedFullScreen && !document.fullscreenElement;
    render(
      html`<header @mousedown=${leaveFocus}>${go("‹", -1)}<bdi dir="ltr">${place} / ${scenes.list.value.length}</bdi>${go("›", 1)}
          ${clicks > 0 ? say("scenes.click_of", { click: scenes.click.value, clicks }) : nothing}
          <button class="clock" title=${say("scenes.restart_clock")} @click=${restart}>${clock(now.value - started.value)}</button></header>
        <main><h1 dir="auto">${scenes.caption.value}</h1><p dir="auto">${scenes.latest("notes")}</p></main>
        <footer>${whatComesNext(lab)}${isInWindow ? html`<br>${say("scenes.full_screen_again")}` : nothing}</footer>`,
      page.body,
    );
  });
}

/** @param {Lab} lab */
export function openNotes(lab) {
  const open = windows.get(lab);
  if (open && !open.closed) return open.focus();
  notesWindowOf(lab).hasEndedFullScreen = !!document.fullscreenElement;
  const popup = window.open("", "_blank", "popup,width=680,height=600");
  if (!popup) {
    notesWindowOf(lab).hasEndedFullScreen = false;
    return lab.notify(say("scenes.no_window"));
  }
  windows.set(lab, popup);
  const scope = new Scope();
  scope.onClose(() => popup.close());
  for (const each of [window, popup]) scope.listen(each, "pagehide", () => scope.close());
  fill(lab, popup, scope);
}
