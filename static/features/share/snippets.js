/** Markup for someone's page. The browser writes it, so that no value can break out of its place. */
import { CATALOGUES, PLAYER } from "#assets";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { EMBED_CONTROLS, linkEntries, toFragment, WHOLE_PAGE } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { dataUrl } from "../../ui/download.js";
import { publicUrl } from "./public-url.js";

/** @import { Settings } from "../../model/settings.js" */

export const FILES = {
  still: "tsne-still.png",
  page: "tsne-result.html",
  recording: "result.tsne",
};
/** The settings that a recording leaves to the page that shows it. */
const OF_THE_EMBED = [
  "v",
  "controls",
  "theme",
  "autoplay",
  "loop",
  "bare",
  "caption",
  "lang",
  "panel",
  "look",
];

/**
 * @param {string} name
 * @param {string[][] | Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function tag(name, attributes, ...children) {
  const element = document.implementation.createHTMLDocument().createElement(name);
  for (const [key, value] of Array.isArray(attributes) ? attributes : Object.entries(attributes))
    element.setAttribute(key, value);
  element.append(...children);
  return element;
}

/** @param {Element[]} elements */
const markup = (...elements) => elements.map((element) => element.outerHTML).join("\n");

/**
 * @param {string} src
 * @param {Settings} settings
 */
function iframe(src, { panel, controls }) {
  const isTall = panel || controls.some((name) => !EMBED_CONTROLS.includes(name));
  const size = { width: "100%", height: isTall ? "900" : "600", style: "border:0" };
  return markup(
    tag("iframe", {
      src,
      title: say("menu.name"),
      ...size,
      allow: "fullscreen; clipboard-write",
      "data-tsne-lab": "",
    }),
    tag("script", { async: "", src: publicUrl("frames.js") }),
  );
}

/**
 * @param {string[][]} entries
 * @param {Node | string} fallback
 */
const script = (entries, fallback) =>
  markup(
    tag("script", { type: "module", src: publicUrl("tsne-lab.js") }),
    tag("tsne-lab", entries, fallback),
  );

/** For a run that readers make again from its settings. @param {Settings} settings */
export function settingsSnippets(settings) {
  const entries = linkEntries(settings, ["controls"]);
  const address = publicUrl("embed.html") + toFragment(entries);
  const href = publicUrl("index.html") + toFragment(linkEntries({ ...settings, ...WHOLE_PAGE }));
  const still = {
    src: FILES.still,
    alt: say("embed.still_text"),
    width: "640",
    style: "max-width:100%;height:auto",
  };
  return {
    address,
    iframe: iframe(address, settings),
    script: script(entries, tag("a", { href }, say("embed.no_script"))),
    still: markup(tag("a", { href }, tag("img", still))),
  };
}

/**
 * @param {Settings} settings
 * @param {string} recording
 */
const recordingEntries = (settings, recording) => [
  ...linkEntries(settings, ["controls"]).filter(([name]) => OF_THE_EMBED.includes(name)),
  ["recording", recording],
];

/** For files that the author puts beside their page. @param {Settings} settings */
export const resultSnippets = (settings) => ({
  iframe: iframe(FILES.page, settings),
  script: script(recordingEntries(settings, FILES.recording), say("embed.no_player")),
});

/** @param {string} path */
const assetText = async (path) =>
  (await fetchBlob(assetUrl(path), say("download.the_player"))).text();

/**
 * One file that needs no other. A live one prefers the lab's own script, which can bring Python.
 * @param {Blob} recording
 * @param {Settings} settings with a language that there is a catalogue for
 * @param {boolean} isLive
 */
export async function selfContainedPage(recording, settings, isLive) {
  const { lang } = settings;
  const catalogue =
    CATALOGUES[lang] && (await assetText(CATALOGUES[lang])).replaceAll("<", "\\u003c");
  const first = isLive
    ? `await import(${JSON.stringify(publicUrl("tsne-lab.js"))}).catch(() => {});\n`
    : "";
  const head = tag(
    "head",
    {},
    tag("meta", { charset: "utf-8" }),
    tag("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    tag("title", {}, settings.caption || say("map.label")),
    tag("link", { rel: "icon", href: "data:," }),
    tag(
      "style",
      {},
      "html{color-scheme:light dark;font-family:system-ui}html,body,main{height:100%;margin:0}",
    ),
  );
  const body = tag(
    "body",
    {},
    tag(
      "main",
      {},
      tag(
        "tsne-lab",
        [
          ["mode", "file"],
          ...recordingEntries(settings, await dataUrl(recording, "application/gzip")),
        ],
        say("embed.no_player"),
      ),
    ),
    catalogue ? tag("script", { type: "application/json", id: `tsne-lab-${lang}` }, catalogue) : "",
    tag("script", { type: "module" }, first + (await assetText(PLAYER))),
  );
  return new Blob(["<!doctype html>\n", markup(tag("html", { lang }, head, body))], {
    type: "text/html",
  });
}
