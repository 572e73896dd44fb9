/** What a click does, in words. */
import { listed, say } from "../../locales/say.js";
import { areEqual } from "../../model/equal.js";
import { layerOf } from "../../model/layers.js";
import { haveSameData } from "../../model/recipe.js";
import { differ, RUN_NAMES } from "../../model/settings.js";
import { wordsOf } from "../scenes/clicks.js";
import { columnTitle, dataTitle, settingText } from "../shared/wording.js";

/** @import { Scene } from "../../formats/scene-file.js" */
/** @import { Frame } from "../../model/recipe.js" */

/**
 * @param {Frame} before
 * @param {Frame} after
 */
function ofTheMap(before, after) {
  const { settings, own, data } = after;
  if (!haveSameData(before, after)) return say("click.show", { what: dataTitle(settings, own) });
  const layer = layerOf(data, settings.layer);
  const changes = RUN_NAMES.filter((name) => differ(before.settings, settings, [name])).map(
    (name) =>
      name === "layer" && layer
        ? columnTitle(settings, layer.name)
        : settingText(name, settings[name]),
  );
  if (changes.length) return say("click.go_to", { what: listed(changes) });
  if (after.step > before.step) return say("click.run");
  return areEqual(before.maps, after.maps) ? "" : say("click.move");
}

/**
 * @param {Frame} before
 * @param {Frame} after
 */
function ofTheView({ settings: before }, { settings: { panel, stage, beat } }) {
  if (panel !== before.panel)
    return panel ? say("click.show", { what: say(`panel.${panel}`) }) : say("click.close");
  if (stage !== before.stage) return say("click.stage", { stage });
  if (beat === before.beat) return "";
  return beat > 1 ? say("click.move") : say("click.numbers");
}

/**
 * Empty if the two look alike.
 * @param {Scene} before
 * @param {Scene} after
 */
export function changesText(before, after) {
  const { labels, beside, color } = after.frame.settings;
  const was = before.frame.settings;
  /** @param {"camera" | "point" | "map" | "groups" | "sentences"} part */
  const isNew = (part) => !areEqual(before[part], after[part]);
  return [
    ofTheMap(before.frame, after.frame),
    labels !== was.labels && (labels ? say("click.labels") : say("click.no_labels")),
    beside !== was.beside && (beside === "none" ? say("click.no_truth") : say("click.truth")),
    ofTheView(before.frame, after.frame),
    isNew("camera") && say("click.camera"),
    (color !== was.color || isNew("groups")) && say("click.color"),
    (isNew("point") || isNew("map") || isNew("sentences")) && say("click.point"),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Scene} before
 * @param {Scene} after
 */
export function clickText(before, after) {
  const { caption } = wordsOf(after);
  const isNew = caption && caption !== wordsOf(before).caption;
  const headline = isNew ? say("click.headline", { caption }) : "";
  return `${changesText(before, after)} ${headline}`.trim() || say("click.same");
}
