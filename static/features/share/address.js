/** Keeps the page's address and its element the same, through edits, Back and reloads. */

import { batch, computed } from "@preact/signals-core";
import { EMBED_CONTROLS, fromFragment, linkEntries, toFragment } from "../../formats/link.js";
import { spoken } from "../../locales/say.js";
import { haveSameData } from "../../model/recipe.js";
import { differ, OWN_DATA, pick, RUN_NAMES } from "../../model/settings.js";
import { languageFor, speakIn } from "../host/language.js";
import { scenesOf } from "../present/scenes.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */
/** @typedef {{ point: number, scene: number, isScenesData: boolean }} Place what the browser's history holds beside the address */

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
 * @param {Lab} lab
 * @param {Promise<unknown>} [restoring] the work that the browser kept
 */
async function openAddress(lab, restoring) {
  const { state, view } = lab;
  const scenes = scenesOf(lab);
  /** @type {Place | null} */
  const place = history.state?.tsneLab ?? null;
  const { settings: asked, problems: faults } = readAddress(lab, true);
  const hasPlaceInScenes = !!place && place.scene >= 0;
  const isNewDeck =
    !!asked.scenes && !place && (!!restoring || asked.scenes !== state.settings.peek().scenes);
  const needsTable = restoring && asked.data === OWN_DATA && !asked.src && !asked.recording;
  // What is wrong with a link is said in the link's language.
  const language = languageFor(asked.lang);
  const needsWords = faults.length > 0 && language !== spoken.peek().tag;
  lab.pause();
  if (needsTable || needsWords || asked.scenes || hasPlaceInScenes) {
    lab.hold(asked);
    const isLatest = lab.claimData();
    await Promise.allSettled([restoring, needsWords && speakIn(language)]);
    const including = asked.scenes ? scenes.include(asked.scenes) : Promise.resolve(-1);
    const first = await including.catch(() => -1);
    if (!isLatest()) return;
    if (place && scenes.list.peek()[Math.ceil(place.scene)]) scenes.place.value = place.scene;
    if (isNewDeck && scenes.show(first)) return;
    if (
      place?.isScenesData &&
      scenes.show(place.scene) &&
      !differ(asked, state.shown.peek(), RUN_NAMES)
    ) {
      lab.set(
        pick(
          asked,
          Object.keys(asked).filter((name) => !RUN_NAMES.includes(name)),
        ),
      );
      view.pinned.value = place.point;
      return;
    }
    queueMicrotask(() => lab.tell(including));
  }
  const own = state.frame.peek()?.own;
  const { settings, problems } = readAddress(
    lab,
    !!state.table.peek() || (!!own && !state.shown.peek().src),
  );
  batch(() => {
    lab.set(settings, { opening: {}, quietly: true });
    lab.notify(problems.join(" "));
  });
  if (!place || place.point < 0) return;
  await lab.settled().catch(() => {});
  if (place.point < (state.data.peek()?.points ?? 0)) view.pinned.value = place.point;
}

/**
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {Promise<unknown> | undefined} restoring set when the page is first opened
 */
export function followAddress(lab, scope, restoring) {
  const { state, view } = lab;
  const scenes = scenesOf(lab);
  /** While an address is being opened, the page must not write over it. */
  let opening = 0;
  /** @param {Promise<unknown>} [first] */
  async function open(first) {
    opening++;
    await openAddress(lab, first);
    opening--;
    write();
  }
  const sceneOfData = computed(() => {
    const scene = scenes.list.value[scenes.place.value];
    const frame = state.frame.value;
    return !!scene && !!frame && haveSameData(scene.frame, frame);
  });
  let timer = 0;
  let spentUntil = 0;
  let written = "";
  function write() {
    /** @type {Place} */
    const place = {
      point: view.pinned.value,
      scene: scenes.place.value,
      isScenesData: sceneOfData.value,
    };
    const fragment = toFragment(linkEntries(state.settings.value));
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
  if (restoring) open(restoring);
  scope.watch(write);
  scope.onClose(() => {
    clearTimeout(timer);
    opening++;
  });
}
