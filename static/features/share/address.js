/** Keeps the page's address and its element the same, through edits, Back and reloads. */

import { batch, computed } from "@preact/signals-core";
import { RULES } from "#catalogue";
import { EMBED_CONTROLS, fromFragment, linkEntries, toFragment } from "../../formats/link.js";
import { say, spoken } from "../../locales/say.js";
import { tableId } from "../../model/ids.js";
import { haveSameData } from "../../model/recipe.js";
import { differ, namesIn, OWN_DATA, pick, RUN_NAMES } from "../../model/settings.js";
import { languageFor, speakIn } from "../host/language.js";
import { scenesOf } from "../scenes/scenes.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */
/** @import { Keeper } from "../kept-work/keeper.js" */
/**
 * @typedef {object} Place what the browser's history holds beside the address
 * @property {number} point
 * @property {number} scene
 * @property {number} [click]
 * @property {string} [talk] the address of the scenes, unless they are the user's own
 * @property {boolean} isScenesData
 */

/** Safari throws after 100 changes of address in 30 seconds, so after a burst they are rationed. */
const BURST = 20;
const RATION_MS = 400;

/**
 * @param {Lab} lab
 * @param {boolean} hasTable
 */
const readAddress = (lab, hasTable) =>
  fromFragment(location.hash, lab.mode === "frame" ? { controls: EMBED_CONTROLS } : {}, hasTable);

/**
 * The table that an address names, if this tab or this browser has it.
 * @param {Lab} lab
 * @param {string} id
 * @param {Promise<Keeper | undefined> | undefined} keeper
 */
async function findTable({ state }, id, keeper) {
  const inHand = [state.frame.peek()?.own, state.table.peek()];
  const known = inHand.find((own) => own && tableId(own).peek() === id);
  return known ?? (await keeper)?.tables.find(id).catch(() => undefined);
}

/**
 * Whether a link that has a talk asks for one of its scenes, and not for a map of its own.
 * @param {Lab} lab
 * @param {import("../../model/settings.js").Settings} asked
 */
const asksForScene = (lab, { scene, data }) =>
  scene > 0 ||
  [RULES.data.default, scenesOf(lab).list.peek()[0]?.frame.settings.data].includes(data);

/**
 * @param {Lab} lab
 * @param {Promise<Keeper | undefined> | undefined} keeper
 * @param {boolean} isFirst whether the page has just been opened
 */
async function openAddress(lab, keeper, isFirst) {
  const { state, view } = lab;
  const scenes = scenesOf(lab);
  /** @type {Place | null} */
  const place = history.state?.tsneLab ?? null;
  const { settings: asked, table: key, problems: faults } = readAddress(lab, true);
  const talk = asked.scenes || place?.talk;
  const hasPlaceInScenes = !!place && place.scene >= 0;
  const needsTable = asked.data === OWN_DATA && !asked.src && !asked.recording;
  // What is wrong with a link is said in the link's language.
  const language = languageFor(asked.lang);
  const needsWords = faults.length > 0 && language !== spoken.peek().tag;
  const isEdit =
    !isFirst && asked.scenes === scenes.address.peek() && asked.scene === scenes.place.peek() + 1;
  /** @type {import("../../model/recipe.js").OwnData | undefined} */
  let own;
  lab.pause();
  if (needsTable || needsWords || talk || hasPlaceInScenes) {
    lab.hold(asked);
    const isLatest = lab.claimData();
    await Promise.allSettled([keeper, needsWords && speakIn(language)]);
    const loading = talk ? scenes.load(talk) : Promise.resolve();
    const hasTalk = await loading.then(
      () => (talk ?? "") === scenes.address.peek(),
      () => false,
    );
    own = needsTable ? await findTable(lab, key, keeper) : undefined;
    const kept = await keeper;
    if (!isLatest()) return;
    if (place && hasTalk && scenes.list.peek()[Math.ceil(place.scene)])
      scenes.moveTo(place.scene, place.click);
    const opensScene = hasTalk && asked.scenes && !place && !isEdit && asksForScene(lab, asked);
    if (opensScene && (scenes.show(asked.scene - 1) || scenes.show(0))) {
      const last = scenes.list.peek().length;
      for (const problem of readAddress(lab, true).problems) lab.addNotice(problem);
      if (asked.scene > last) lab.addNotice(say("link.no_scene", { scene: asked.scene, last }));
      return;
    }
    const isOnScene = hasTalk && place?.isScenesData && scenes.show(place.scene, place.click);
    if (isOnScene && needsTable) own ??= state.frame.peek()?.own ?? undefined;
    const isShown =
      (isOnScene && !differ(asked, state.shown.peek(), RUN_NAMES)) ||
      (own && !asked.step && !faults.length && kept?.showIfFinished(own, asked));
    if (isShown) {
      const others = namesIn(asked).filter((name) => !RUN_NAMES.includes(name));
      lab.set(pick(asked, others));
      if (place && place.point < (state.data.peek()?.points ?? 0)) view.pinned.value = place.point;
      return lab.tell(loading);
    }
    queueMicrotask(() => lab.tell(loading));
  }
  const { settings, problems } = readAddress(lab, !!own);
  batch(() => {
    const isNewTable = !!own?.features.length && !own.whole;
    lab.set(settings, { own, opening: own ? { isNewTable } : {}, quietly: true });
    lab.notify(problems.join(" "));
  });
  if (!place || place.point < 0) return;
  await lab.settled().catch(() => {});
  if (place.point < (state.data.peek()?.points ?? 0)) view.pinned.value = place.point;
}

/**
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {Promise<Keeper | undefined> | undefined} keeper of the user's work, on the whole page
 * @param {boolean} isFirst whether the page has just been opened
 */
export function followAddress(lab, scope, keeper, isFirst) {
  const { state, view } = lab;
  const scenes = scenesOf(lab);
  /** While an address is being opened, the page must not write over it. */
  let opening = 0;
  async function open(first = false) {
    opening++;
    await openAddress(lab, keeper, first);
    opening--;
    write();
  }
  const sceneOfData = computed(() => {
    const scene = scenes.slide.value;
    const frame = state.frame.value;
    return !!scene && !!frame && haveSameData(scene.frame, frame);
  });
  const table = computed(() => {
    const { src, recording } = state.settings.value;
    return state.own.value && !src && !recording ? tableId(state.own.value).value : "";
  });
  let timer = 0;
  let spentUntil = 0;
  let written = "";
  function write() {
    /** @type {Place} */
    const place = {
      point: view.pinned.value,
      scene: scenes.place.value,
      click: scenes.click.value,
      talk: scenes.address.value,
      isScenesData: sceneOfData.value,
    };
    const entries = linkEntries({ ...state.settings.value, ...scenes.linkSettings });
    if (table.value) entries.push(["table", table.value]);
    const fragment = toFragment(entries);
    const entry = new URL(fragment, location.href).hash + JSON.stringify(place);
    // An address that isn't the one last written is the user's, whose event is on its way.
    const isUsers = !!written && !written.startsWith(`${location.hash}{`);
    // No address can bring a part of the data back, so a reload gives the whole as it was.
    if (state.wantsPart.value && !place.isScenesData) return;
    if (lab.mode !== "page" || opening || timer || isUsers || entry === written) return;
    history.replaceState({ tsneLab: place }, "", fragment);
    written = entry;
    spentUntil = Math.max(spentUntil, performance.now()) + RATION_MS;
    if (spentUntil < performance.now() + BURST * RATION_MS) return;
    timer = window.setTimeout(() => {
      timer = 0;
      write();
    }, RATION_MS);
  }
  scope.listen(window, "hashchange", () => {
    written = "";
    open();
  });
  if (isFirst) open(true);
  scope.watch(write);
  scope.onClose(() => {
    clearTimeout(timer);
    opening++;
  });
}
