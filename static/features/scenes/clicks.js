/**
 * A scene's slides: the one that it opens on, and one for each click. Each holds all that is on
 * screen, so a click gives the same slide whatever came before it.
 */
import { range } from "d3-array";
import { between } from "../../formats/packed-maps.js";
import { spoken } from "../../locales/say.js";
import { LIVE_NAMES, pick, withValues } from "../../model/settings.js";

/** @import { Scene } from "../../formats/scene-file.js" */
/** @import { Frame } from "../../model/recipe.js" */

/** For each stage of a view that has stages, how many beats it has. @type {Record<string, number[]>} */
const BEATS = { step: [2, 2, 2, 2, 2, 2, 5], unroll: [1, 1, 1, 1] };
const MOST_FRAMES_BETWEEN_KEYS = 200;

/**
 * A scene with no clicks of its own has one for each stage that is left of its view.
 * @param {Scene} scene
 * @returns {Scene[]}
 */
function stagesAfter(scene) {
  const { settings } = scene.frame;
  return (BEATS[settings.panel] ?? [])
    .flatMap((beats, k) => range(beats).map((beat) => ({ stage: k + 1, beat })))
    .filter(({ stage, beat }) => (stage - settings.stage || beat - settings.beat) > 0)
    .map((next) => ({ ...scene, frame: { ...scene.frame, settings: withValues(settings, next) } }));
}

/** @param {Scene} [scene] */
export const slidesOf = (scene) => (scene ? [scene, ...(scene.clicks ?? stagesAfter(scene))] : []);

/** A slide's own caption and notes, in the page's language if it has them. @param {Scene} slide */
export const wordsOf = (slide) => slide.translations?.[spoken.value.tag] ?? slide;

/**
 * The frames that lead to a click's own. Their positions are worked out as they are shown.
 * @param {Scene} slide
 * @returns {Frame[]}
 */
export function framesTo({ way = [], frame: end }) {
  return way.flatMap((from, k) => {
    const to = way[k + 1] ?? end;
    const steps = to.step - from.step;
    const settings = withValues(end.settings, pick(from.settings, LIVE_NAMES));
    const shared = { ...end, settings, used: from.used, answers: undefined };
    return range(0, steps, Math.ceil(steps / MOST_FRAMES_BETWEEN_KEYS)).map((taken) => ({
      ...shared,
      origin: /** @type {const} */ ("recording"),
      step: from.step + taken,
      maps: from.maps.map(({ positions }, map) => {
        /** @type {Float32Array | undefined} */
        let made;
        return {
          loss: null,
          get positions() {
            made ??= between(positions, to.maps[map].positions, taken / steps, settings.dims);
            return made;
          },
        };
      }),
    }));
  });
}
