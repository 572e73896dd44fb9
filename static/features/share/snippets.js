/** Markup for someone's page. The browser writes it, so that no value can break out of its place. */
import { CATALOGUES, PLAYER } from "#assets";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import {
  EMBED_CONTROLS,
  linkEntries,
  siteUrl,
  toFragment,
  WHOLE_PAGE,
} from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { dataUrl } from "../../ui/download.js";
import { publicUrl } from "./public-url.js";

/** @import { Settings } from "../../model/settings.js" */

/** In pixels. On a phone, each has room for a map of 300 and its controls. */
const FRAME_HEIGHTS = { map: 560, usual: 700, withPanel: 900 };
const WORDS_IN_A_FILE_NAME = 4;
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
  "beside",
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

/** Of a frame that no script fits to its content. @param {Settings} settings */
export function frameHeight({ look, panel, controls }) {
  if (panel || controls.some((name) => !EMBED_CONTROLS.includes(name)))
    return FRAME_HEIGHTS.withPanel;
  return look === "map" ? FRAME_HEIGHTS.map : FRAME_HEIGHTS.usual;
}

/**
 * @param {Settings} settings
 * @param {string} src
 */
const iframe = (settings, src) =>
  tag("iframe", {
    src,
    title: settings.caption || say("menu.name"),
    width: "100%",
    height: String(frameHeight(settings)),
    style: "border:0",
    allow: "fullscreen; clipboard-write",
    "data-tsne-lab": "",
  });

/**
 * @param {string[][]} entries
 * @param {Node | string} fallback
 */
const script = (entries, fallback) =>
  markup(
    tag("script", { type: "module", src: publicUrl("tsne-lab.js") }),
    tag("tsne-lab", entries, fallback),
  );

/** The same run in the whole lab. @param {Settings} settings */
export const linkToLab = (settings) =>
  publicUrl("index.html") + toFragment(linkEntries({ ...settings, ...WHOLE_PAGE }));

/**
 * For a run that readers make again from its settings. `here` is `address` on this copy of the site.
 * @param {Settings} settings
 */
export function settingsSnippets(settings) {
  const entries = linkEntries(settings, ["controls"]);
  const address = publicUrl("embed.html") + toFragment(entries);
  return {
    address,
    here: siteUrl("embed.html") + toFragment(entries),
    iframe: markup(iframe(settings, address)),
    script: script(entries, tag("a", { href: linkToLab(settings) }, say("embed.no_script"))),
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

/**
 * Named after its title or its set, so that the files of one post differ.
 * @param {Settings} settings
 * @param {"page" | "recording"} kind
 */
export function fileName({ caption, data }, kind) {
  const words = caption.toLowerCase().match(/[\p{L}\p{N}]{1,12}/gu) ?? [data];
  const name = words.slice(0, WORDS_IN_A_FILE_NAME).join("-");
  return `tsne-${name}${kind === "page" ? ".html" : ".tsne"}`;
}

/**
 * @param {Settings} settings
 * @param {string} address
 */
export const recordingSnippet = (settings, address) =>
  script(recordingEntries(settings, address), say("embed.no_player"));

/**
 * @param {Settings} settings
 * @param {string} address
 * @param {boolean} isFitted whether frames.js comes with it
 */
export const pageSnippet = (settings, address, isFitted) =>
  markup(
    iframe(settings, address),
    ...(isFitted ? [tag("script", { async: "", src: publicUrl("frames.js") })] : []),
  );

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
