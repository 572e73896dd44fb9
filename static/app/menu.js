/** The top bar. */
import { html, nothing } from "lit-html";
import { LANGUAGES } from "#catalogue";
import { lessonPage, siteUrl } from "../formats/link.js";
import { say, spoken } from "../locales/say.js";
import { button, select } from "../ui/controls.js";

/** @import { Component } from "../features/shared/component.js" */

const MARK = html`<svg viewBox="0 0 20 20" aria-hidden="true"><circle cx="4" cy="5" r="3"/><circle cx="10" cy="3" r="2"/><circle cx="8" cy="9" r="2"/><circle cx="16" cy="15" r="3.4"/><circle cx="10" cy="17" r="2"/></svg>`;

/** @type {Component} */
export function menu(lab, scope) {
  const isPage = lab.has("title");
  /** @param {EventTarget[]} [path] stays open if it is among these */
  function close(path = []) {
    const more = lab.root?.querySelector("details.more");
    if (!(more instanceof HTMLDetailsElement) || !more.open || path.includes(more)) return;
    more.open = false;
    if (more.contains(lab.root?.activeElement ?? null)) more.querySelector("summary")?.focus();
  }
  scope.listen(document, "pointerdown", (event) => close(event.composedPath()));
  /**
   * @param {string} page
   * @param {string} text
   */
  const link = (page, text) =>
    !lab.hasSite
      ? nothing
      : html`<a href=${siteUrl(page)} target=${isPage ? nothing : "_blank"}>${text}</a>`;
  /** @param {string} dialog */
  const opener = (dialog) => button(say(`dialog.${dialog}`), () => [close(), lab.show(dialog)]);
  return () => html`${isPage ? html`<h1>${MARK}${say("menu.name")}</h1><p>${say("menu.tagline")}</p>` : nothing}
    <div class="menu">
      ${link(lessonPage(spoken.value.tag), say("menu.learn"))}${opener("talks")}${lab.hasSite ? opener("embed") : nothing}
      <details class="more" @keydown=${(/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close()}><summary>${say("menu.more")}</summary>
        <div>${[...(lab.hasSite ? ["share"] : []), "save", "scenes", ...(isPage ? ["work"] : []), "shortcuts"].map(opener)}${link("course.html", say("menu.course"))}
          ${select(say("setting.lang"), Object.entries(LANGUAGES), spoken.value.tag, (lang) => lab.set({ lang }))}
          ${say("language.note") ? html`<p class="soft">${say("language.note")}</p>` : nothing}</div>
      </details>
    </div>`;
}
