/** Snippets for a blog post or a slide, with a live preview. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { RULES } from "#catalogue";
import { figureToPng, layOutFigure } from "../export/figure.js";
import { say } from "../locales/say.js";
import { isRecorded } from "../model/run/built-recordings.js";
import {
  EMBED_CONTROLS,
  linkEntries,
  portable,
  siteUrl,
  toFragment,
  WHOLE_PAGE,
} from "../model/sharing/link.js";
import { applyChanges, OWN_DATA } from "../model/state/settings.js";
import { button, checkbox, select } from "../widgets/controls.js";
import { copyable } from "../widgets/copyable.js";
import { download } from "../widgets/download.js";
import { inputOf } from "../widgets/format.js";
import { linkCaveats } from "../widgets/link-caveats.js";
import { choiceName } from "../widgets/wording.js";

/** @import { Settings } from "../model/state/settings.js" */
/** @import { Component } from "../widgets/component.js" */

const STILL = "tsne-still.png";

/** The browser writes the markup, so that a value can't break out of its attribute. @param {string} name @param {string[][]} attributes @param {(Node | string)[]} children */
function tag(name, attributes, ...children) {
  const element = document.implementation.createHTMLDocument().createElement(name);
  for (const [key, value] of attributes) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

/** @param {Settings} settings */
function snippets(settings) {
  const entries = linkEntries(settings, ["controls"]);
  const address = siteUrl("embed.html") + toFragment(entries);
  const whole = linkEntries({ ...settings, ...WHOLE_PAGE });
  const link = [["href", siteUrl("index.html") + toFragment(whole)]];
  const height =
    settings.panel ||
    settings.controls.some((/** @type {string} */ name) => !EMBED_CONTROLS.includes(name))
      ? "900"
      : "600";
  const frame = {
    src: address,
    title: say("menu.name"),
    width: "100%",
    height,
    style: "border:0",
    allow: "fullscreen; clipboard-write",
  };
  return {
    address,
    iframe: tag("iframe", Object.entries(frame)).outerHTML,
    script: [
      tag("script", [
        ["type", "module"],
        ["src", siteUrl("tsne-lab.js")],
      ]),
      tag("tsne-lab", entries, tag("a", link, say("embed.no_script"))),
    ]
      .map((element) => element.outerHTML)
      .join("\n"),
    still: tag(
      "a",
      link,
      tag("img", [
        ["src", STILL],
        ["alt", say("embed.still_text")],
        ["width", "640"],
      ]),
    ).outerHTML,
  };
}

/** @type {Component} */
export default function embed(lab) {
  const { state } = lab;
  lab.pause();
  const [shown, source] = [state.shown.peek(), state.frame.peek()?.own?.source];
  const openPanel = shown.panel;
  const options = signal(
    /** @type {Record<string, unknown>} */ ({
      controls: EMBED_CONTROLS,
      panel: "",
      scenes: "",
      step: 0,
    }),
  );
  const [src, metadata] = [signal(shown.src), signal(shown.metadata)];
  /** @param {Record<string, unknown>} changes */
  const change = (changes) => {
    options.value = { ...options.peek(), ...changes };
  };
  /** The file at the address is to be read as the one on screen was. */
  function dataChanges() {
    const addresses = { src: src.value.trim(), metadata: metadata.value.trim() };
    if (!addresses.src) return { data: shown.data, src: "", metadata: "" };
    if (!source) return addresses;
    const { missing, standardize, reading = {} } = source;
    const { metric, color } = shown;
    return {
      ...addresses,
      missing,
      standardize,
      metric,
      color,
      reading: Object.keys(reading).length ? JSON.stringify(reading) : "",
    };
  }
  async function saveStill() {
    const frame = state.frame.peek();
    if (frame) download(await figureToPng(layOutFigure(lab, frame), 1.5), STILL);
  }

  return () => {
    const settings = portable(applyChanges(shown, { ...dataChanges(), ...options.value }).settings);
    const { address, iframe, script, still } = snippets(settings);
    /** @param {string} name @param {boolean} isOn */
    const show = (name, isOn) =>
      change({
        controls: RULES.controls.choices?.filter((key) =>
          key === name ? isOn : settings.controls.includes(key),
        ),
      });
    const needsAddress = settings.data === OWN_DATA && !settings.src;
    return html`<div class="halves">
      <section>
        <fieldset class="ticks"><legend>${say("embed.show")}</legend>${RULES.controls.choices?.map(
          (name) =>
            checkbox(say(`embed.control.${name}`), settings.controls.includes(name), (isOn) =>
              show(name, isOn),
            ),
        )}</fieldset>
        <div class="row wide">
          ${select(
            say("setting.theme"),
            (RULES.theme.choices ?? []).map((name) => [name, choiceName(name)]),
            settings.theme,
            (theme) => change({ theme }),
          )}
          ${checkbox(say("embed.autoplay"), settings.autoplay, (autoplay) => change({ autoplay }))}
          ${checkbox(say("embed.loop"), settings.loop, (loop) => change({ loop }))}
          ${openPanel ? checkbox(say("embed.view"), !!settings.panel, (isOn) => change({ panel: isOn ? openPanel : "" })) : nothing}</div>
        ${settings.autoplay && !isRecorded(settings, false) ? html`<p class="small soft">${say("embed.not_recorded")}</p>` : nothing}
        <label class="field"><span>${say("embed.address")}</span><input class="stretch" type="text" placeholder="https://…/data.csv" .value=${settings.src}
          @change=${(/** @type {Event} */ event) => (src.value = inputOf(event).value)}></label>
        ${
          source?.files.length === 2 && settings.src
            ? html`<label class="field"><span>${say("embed.labels_address")}</span><input class="stretch" type="text" .value=${settings.metadata}
          @change=${(/** @type {Event} */ event) => (metadata.value = inputOf(event).value)}></label>`
            : nothing
        }
        ${needsAddress ? html`<p class="attention">${say("embed.needs_address")}</p>` : linkCaveats(lab, address, !!settings.src)}
        ${needsAddress ? nothing : [copyable(say("embed.iframe"), iframe), copyable(say("embed.script"), script), copyable(say("embed.still"), still)]}
        <div class="row">${button(say("embed.download_still"), saveStill, { disabled: !state.frame.value })}</div>
      </section>
      <section><h3>${say("embed.preview")}</h3>${needsAddress ? nothing : keyed(address, html`<iframe title=${say("embed.preview")} src=${address}></iframe>`)}</section></div>`;
  };
}
