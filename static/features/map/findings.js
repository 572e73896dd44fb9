/** What a caption says from measured numbers: what the slider did, and what a finished map has found. */
import { DATA_SETS } from "#catalogue";
import { listed, say } from "../../locales/say.js";
import { layerOf } from "../../model/layers.js";
import { classShare, islandCount, NEAREST } from "../../model/map-measures.js";
import { isSupervised, reachOf } from "../../model/methods.js";
import { haveSameStart } from "../../model/recipe.js";
import { lastStep } from "../../model/settings.js";
import { shortened } from "../../plot/glyphs.js";
import { columnTitle, settingText } from "../shared/wording.js";

/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

const NAMED_REGIONS = 3;

/** @param {Lab} lab */
const isFinished = ({ state }) =>
  !state.running.value &&
  !state.isJumping.value &&
  (state.frame.value?.step ?? 0) >= lastStep(state.shown.value);

/**
 * @param {Frame} frame
 * @param {number} map
 */
const islandsIn = ({ maps, settings }, map) => islandCount(maps[map].positions, settings.dims);

/** Empty unless the first slider is held, or has made this map. @param {Lab} lab */
export function whatTheSliderDid(lab) {
  const { state, view } = lab;
  const frame = state.frame.value;
  const before = view.slidFrom.value;
  const links = frame?.used[state.activeMap.value]?.links;
  if (!frame || !links) return "";
  const name = reachOf(frame.settings);
  const isMoved =
    before &&
    frame.origin &&
    haveSameStart(before, frame) &&
    before.settings[name] !== frame.settings[name];
  if (!view.isSliding.value && !isMoved && frame.recorded?.as !== "sweep") return "";
  const listens = say("caption.listens", { count: links.count });
  if (!before || !isMoved || !isFinished(lab)) return listens;
  const count = islandsIn(frame, state.activeMap.value);
  const had = islandsIn(before, state.activeMap.value);
  const change = count > had ? "split" : count < had ? "joined" : "kept";
  const setting = settingText(name, before.settings[name]);
  return `${listens} ${say(`caption.islands_${change}`, { count, had, setting })}`;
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
  return `${about} ${shareSentence(share)}`;
}

/** @param {number} share */
const shareSentence = (share) =>
  say("caption.share", { percent: Math.round(100 * share), nearest: NEAREST });

/** Empty for made-up data, and for a map that isn't finished. @param {Lab} lab */
export function whatWasFound(lab) {
  const { state } = lab;
  const frame = state.frame.value;
  const classes = state.classes.value;
  if (!frame || !classes || !state.showLabels.value || !isFinished(lab)) return "";
  if (state.column.value?.role === "region") {
    const { names } = state.regions.value?.[0] ?? classes;
    const known = names.filter((name) => name).slice(0, NAMED_REGIONS);
    const values = { count: names.length, names: listed(known.map((name) => `“${name}”`)) };
    const isNamed = lab.view.regions.value?.levels[0].names.some(Boolean);
    return say(isNamed ? "caption.regions" : "caption.plain_regions", values);
  }
  const isMadeUp = DATA_SETS[frame.settings.data]?.credit === "";
  const isOfLabels = state.column.value !== state.groupColumn.value && classes.names.length > 1;
  if (isMadeUp || !isOfLabels || isSupervised(frame.settings)) return "";
  const { share, mixed } = classShare(frame.maps[state.activeMap.value].positions, classes);
  const [a, b] = mixed.map((name) => shortened(name, 30) || say("legend.blank"));
  return `${shareSentence(share)} ${a ? say("caption.mixed", { a, b }) : ""}`;
}
