/** What a caption says from measured numbers: what the slider did, and what a finished map has found. */
import { listed, say } from "../../locales/say.js";
import { layerOf } from "../../model/layers.js";
import { classShare, islandCount, NEAREST } from "../../model/map-measures.js";
import { isSupervised } from "../../model/methods.js";
import { differLive, haveSameStart, mapOf } from "../../model/recipe.js";
import { differ, isMadeUp, pick, withValues } from "../../model/settings.js";
import { shortened } from "../../plot/glyphs.js";
import { lastSlide } from "../shared/listening.js";
import { columnTitle, mapTitle, settingText } from "../shared/wording.js";

/** @import { NumberName } from "#settings" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

const NAMED_REGIONS = 3;

/** Counting takes too long to do again at each move of a slider. @type {WeakMap<Float32Array, number | null>} */
const counted = new WeakMap();

/**
 * @param {Frame} frame
 * @param {number} map
 */
function islandsIn({ maps, settings }, map) {
  const { positions } = maps[map];
  if (!counted.has(positions)) counted.set(positions, islandCount(positions, settings.dims));
  return counted.get(positions);
}

/**
 * Whether a frame is what a slider has made of an earlier one, with all else as it was.
 * @param {Frame} frame
 * @param {Frame} from
 * @param {NumberName} name
 */
const isSlidFrom = (frame, from, name) =>
  haveSameStart(from, frame) &&
  differ(from.settings, frame.settings, [name]) &&
  !differLive(
    { ...from, settings: withValues(from.settings, pick(frame.settings, [name])) },
    frame,
  ) &&
  // A run that was begun again has neither.
  frame.step > 0 &&
  !!(frame.origin || frame.recorded);

/**
 * Empty where the count is unclear.
 * @param {Frame} frame
 * @param {number} map
 * @param {Frame | null} before
 * @param {NumberName} name of the slider's setting
 */
function islandsSentence(frame, map, before, name) {
  const count = islandsIn(frame, map);
  if (!count) return "";
  const had = before && islandsIn(before, map);
  if (!had) return say("caption.islands", { count });
  const change = count > had ? "split" : count < had ? "joined" : "kept";
  const setting = settingText(name, mapOf(before, map).settings[name]);
  return say(`caption.islands_${change}`, { count, had, setting });
}

/**
 * Says which map a sentence is about, if there are several.
 * @param {Lab} lab
 * @param {string} sentence
 */
function ofChosenMap({ state }, sentence) {
  const frame = state.frame.value;
  if (!frame || frame.maps.length < 2) return sentence;
  return say("value.named", { setting: mapTitle(frame, state.activeMap.value), value: sentence });
}

/** Empty unless the chosen map's first slider is held, or has made this map. @param {Lab} lab */
export function whatTheSliderDid(lab) {
  const frame = lab.state.frame.value;
  const map = lab.state.activeMap.value;
  const links = frame?.used[map]?.links;
  if (!frame || !links) return "";
  const slide = lastSlide(lab, map);
  const isMoved = !!slide?.from && isSlidFrom(frame, slide.from, slide.name);
  if (!slide?.isHeld && !isMoved && frame.recorded?.as !== "sweep") return "";
  const sentences = [say("caption.listens", { count: links.count })];
  if (isMoved && lab.state.isFinished.value)
    sentences.push(islandsSentence(frame, map, slide.wasFinished ? slide.from : null, slide.name));
  return ofChosenMap(lab, sentences.join(" ").trim());
}

/** Of a layer, its class share, which is what its slider is there to show. @param {Lab} lab */
export function whatTheLayerHas(lab) {
  const { frame, knownClasses: classes, activeMap } = lab.state;
  const layer = frame.value && layerOf(frame.value.data, frame.value.settings.layer);
  if (!frame.value?.step || !layer) return "";
  const name = columnTitle(frame.value.settings, layer.name);
  const about = say("caption.layer", { name, dimensions: layer.width });
  if (!classes.value || lab.state.running.value || lab.state.isJumping.value) return about;
  const { share } = classShare(frame.value.maps[activeMap.value].positions, classes.value);
  const found = say("caption.share", { percent: Math.round(100 * share), nearest: NEAREST });
  return `${about} ${ofChosenMap(lab, found)}`;
}

/** Empty for made-up data, and for a map that isn't finished. @param {Lab} lab */
export function whatWasFound(lab) {
  const { state } = lab;
  const frame = state.frame.value;
  const classes = state.classes.value;
  if (!frame || !classes || !state.showLabels.value || !state.isFinished.value) return "";
  if (state.column.value?.role === "region") {
    const { names } = state.regions.value?.[0] ?? classes;
    const known = names.filter((name) => name).slice(0, NAMED_REGIONS);
    const values = { count: names.length, names: listed(known.map((name) => `“${name}”`)) };
    const isNamed = lab.view.regions.value?.levels[0].names.some(Boolean);
    return say(isNamed ? "caption.regions" : "caption.plain_regions", values);
  }
  const known = state.knownClasses.value;
  const map = state.map.value;
  const isOfLabels = known && state.column.value?.role !== "group";
  if (isMadeUp(frame.settings) || !isOfLabels || !map || isSupervised(map.settings)) return "";
  const { share, chance, mixed } = classShare(map.positions, known);
  const [percent, expected] = [share, chance].map((each) => Math.round(100 * each));
  const found = say("caption.share_and_chance", { percent, nearest: NEAREST, expected });
  const [a, b] = mixed.map((name) => shortened(name, 30));
  return ofChosenMap(lab, `${found} ${a ? say("caption.mixed", { a, b }) : ""}`);
}
