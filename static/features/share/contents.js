/** Tells what a file gives away, from the file as its readers will open it. */
import { html, nothing } from "lit-html";
import { listed, say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { checkbox } from "../../ui/controls.js";

/** @import { Signal } from "@preact/signals-core" */
/** @import { Frame } from "../../model/recipe.js" */

/** @param {string[]} names */
const some = (names) => listed([...new Set(names)].map((name) => `“${shortened(name, 40)}”`));

/** @param {Frame[]} frames all that the file has */
export function contentsList(frames) {
  const tables = [...new Set(frames.flatMap(({ own }) => own ?? []))];
  if (!tables.length) return html`<p class="small soft">${say("embed.public_gallery")}</p>`;
  const columns = tables.flatMap((table) => table.columns.map(({ name }) => name));
  const hasFeatures = tables.some(({ features }) => features.length);
  const parts = [
    say("embed.public_maps"),
    say("embed.public_settings"),
    columns.length && say("embed.public_columns", { names: some(columns) }),
    hasFeatures && say("embed.public_features"),
    tables.some(({ sourceRows }) => sourceRows) && say("embed.public_rows"),
  ];
  return html`<div class="attention small contents"><p><b>${say("embed.public")}</b></p>
    <ul>${parts.filter(Boolean).map((part) => html`<li>${part}</li>`)}</ul>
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
