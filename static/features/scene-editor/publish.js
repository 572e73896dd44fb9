/** The scenes as a story for readers: with no features, notes, code or file names. */
import { computed, signal } from "@preact/signals-core";
import { html } from "lit-html";
import { parseScenes, writeScenes } from "../../formats/talk-file.js";
import { say } from "../../locales/say.js";
import { chooseColumn } from "../../model/labels.js";
import { NO_EDITS } from "../../model/recipe.js";
import { regionColumn, withNames } from "../../model/regions.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { wordsOf } from "../scenes/clicks.js";
import { savedSlides } from "../scenes/editing.js";
import { scenesOf } from "../scenes/scenes.js";
import { columnTicks, contentsList, partTicks } from "../share/contents.js";
import {
  columnsOnOffer,
  firstPublicStep,
  frameForReaders,
  regionsForReaders,
  shownColumns,
} from "../shared/for-readers.js";

export { default as styles } from "../share/share.css";

/** @import { Scene } from "../../formats/scene-file.js" */

const FILE = "tsne-story.json";

/** @param {Scene} scene */
const offeredBy = ({ frame, groups = [] }) => (frame.own ? columnsOnOffer(frame, groups) : []);

/** Its regions, if they colour its map. @param {Scene} scene */
function shownRegions({ frame: { data, settings }, regions, groups = [] }) {
  const named = regions?.map((level) => withNames(level, groups, true));
  const columns = named ? [...data.columns, regionColumn(data, named[0])] : [];
  return chooseColumn(columns, settings.color)?.role === "region" ? named : undefined;
}

/**
 * @param {Scene[]} scenes
 * @param {string[]} columns
 * @param {boolean} hasPictures
 * @param {boolean} hasRegions
 * @param {boolean} hasSentences
 */
function storyOf(scenes, columns, hasPictures, hasRegions, hasSentences) {
  /** Scenes of one table with the same columns still share it, so that their points glide. */
  const tables = new Map();
  /**
   * @param {Scene} scene
   * @param {number} index
   * @returns {Scene}
   */
  function forReaders(scene, index) {
    const { frame: whole, groups, curve } = scene;
    const step = whole.own?.features.length ? firstPublicStep(whole.settings) : 0;
    if (whole.step < step) throw new Error(say("scenes.too_early", { number: index + 1, step }));
    const regions = hasRegions ? shownRegions(scene) : undefined;
    const choices = { columns, isLive: false, hasPictures, regions };
    const frame = frameForReaders(whole, offeredBy(scene), choices);
    const key = JSON.stringify([frame.data.points, frame.own?.columns]);
    const isShared = tables.get(key)?.from === whole.own;
    if (!isShared) tables.set(key, { from: whole.own, own: frame.own });
    return {
      ...scene,
      caption: wordsOf(scene).caption,
      notes: "",
      translations: undefined,
      // The way may pass through the early steps, and has a point's exact links.
      way: whole.own ? undefined : scene.way,
      frame: { ...frame, own: tables.get(key).own, unrunCode: frame.unrunCode && NO_EDITS },
      regions: regionsForReaders(offeredBy(scene), choices),
      sentences: hasSentences ? scene.sentences : [],
      groups: whole.own ? [] : groups,
      curve: curve.map((point) => ({ ...point, losses: point.losses.slice(0, frame.maps.length) })),
      map: Math.min(scene.map, frame.maps.length - 1),
    };
  }
  return scenes.map((scene, index) => {
    const [first, ...clicks] = savedSlides(scene).map((slide) => forReaders(slide, index));
    return { ...first, clicks: scene.clicks && clicks };
  });
}

/** @type {import("../shared/component.js").Component} */
export default function publish(lab) {
  const talk = scenesOf(lab).list.peek();
  const scenes = talk.flatMap(savedSlides);
  const offered = [...new Set(scenes.flatMap(offeredBy).map(({ name }) => name))];
  const columns = signal(
    scenes.flatMap((scene) => shownColumns(offeredBy(scene), scene.frame.settings)),
  );
  const hasPictures = signal(true);
  const hasRegions = signal(true);
  const hasSentences = signal(true);
  const file = computed(() => {
    try {
      return writeScenes(
        storyOf(talk, columns.value, hasPictures.value, hasRegions.value, hasSentences.value),
      );
    } catch (error) {
      return /** @type {Error} */ (error);
    }
  });
  return () => {
    const text = file.value;
    if (text instanceof Error)
      return html`<p class="message error" role="alert">${text.message}</p>`;
    const read = parseScenes(text, FILE).flatMap(savedSlides);
    const save = () => download(new Blob([text], { type: "application/json" }), FILE);
    return html`<p class="soft">${say("scenes.publish_about")}</p>
      ${columnTicks(offered, columns)}
      ${partTicks({ pictures: scenes.some(({ frame }) => frame.own?.pictures) && hasPictures, regions: scenes.some(shownRegions) && hasRegions, sentences: scenes.some(({ sentences }) => sentences) && hasSentences })}
      ${contentsList(
        read.map(({ frame }) => frame),
        read.flatMap(({ regions = [] }) => regions),
        read.flatMap(({ sentences = [] }) => sentences),
      )}
      <div class="row">${button(say("scenes.download_story"), save, { primary: true })}</div>`;
  };
}
