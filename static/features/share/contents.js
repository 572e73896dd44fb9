/** Tells what a file gives away, from the file as its readers will open it. */
import { html, nothing } from "lit-html";
import { listed, say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { checkbox } from "../../ui/controls.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Frame } from "../../model/recipe.js" */

/** Of regions and sentences. The preview shows the rest. */
const MOST_NAMED = 4;

/**
 * @param {string[]} names
 * @param {number} [most]
 */
function some(names, most = names.length) {
  const quoted = [...new Set(names)].map((name) => `“${shortened(name, 40)}”`);
  const count = quoted.length - most;
  return listed(count > 0 ? [...quoted.slice(0, most), say("embed.others", { count })] : quoted);
}

/**
 * @param {Frame[]} frames all that the file has
 * @param {import("../../model/regions.js").Level[]} regions
 * @param {import("../../model/sentences.js").Sentence[]} sentences
 */
export function contentsList(frames, regions, sentences) {
  const tables = [...new Set(frames.flatMap(({ own }) => own ?? []))];
  if (!tables.length && !sentences.length)
    return html`<p class="small soft">${say("embed.public_gallery")}</p>`;
  const columns = tables.flatMap((table) => table.columns.map(({ name }) => name));
  const hasFeatures = tables.some(({ features }) => features.length);
  const regionNames = regions.flatMap(({ names }) => names).filter(Boolean);
  const texts = sentences.map(({ text }) => text);
  const parts = [
    say("embed.public_maps"),
    say("embed.public_settings"),
    columns.length && say("embed.public_columns", { names: some(columns) }),
    tables.some(({ pictures }) => pictures) && say("embed.public_pictures"),
    regionNames.length && say("embed.public_regions", { names: some(regionNames, MOST_NAMED) }),
    sentences.length && say("embed.public_sentences", { names: some(texts, MOST_NAMED) }),
    frames.some(({ used }) => used.some(({ links }) => links)) && say("embed.public_links"),
    frames.some(({ data }) => data.alike) && say("embed.public_alike"),
    hasFeatures && say("embed.public_features"),
    tables.some(({ sourceRows }) => sourceRows) && say("embed.public_rows"),
  ];
  return html`<div class="attention small contents"><b>${say("embed.public")}</b>
    <ul>${parts.filter(Boolean).map((part) => html`<li>${part}</li> `)}</ul>
    <p>${hasFeatures ? nothing : say("embed.private")} ${say("embed.likeness")}</p></div>`;
}

/**
 * @param {string[]} offered
 * @param {Signal<string[]>} chosen
 */
export function columnTicks(offered, chosen) {
  /** @param {string} name */
  const tick = (name) =>
    checkbox(shortened(name, 30), chosen.value.includes(name), (isOn) => {
      chosen.value = offered.filter((each) =>
        each === name ? isOn : chosen.peek().includes(each),
      );
    });
  return offered.length
    ? html`<fieldset class="ticks"><legend>${say("embed.columns")}</legend>${offered.map(tick)}</fieldset>`
    : nothing;
}

/**
 * For what a map shows that is no column.
 * @param {Record<string, Signal<boolean> | false>} parts
 */
export const partTicks = (parts) =>
  html`<div class="row wide">${Object.entries(parts).map(([name, isOn]) =>
    isOn ? checkbox(say(`embed.with_${name}`), isOn.value, (now) => (isOn.value = now)) : nothing,
  )}</div>`;
