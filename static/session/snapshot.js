import { METHODS } from "#catalogue";
import { mapOf } from "../model/recipe.js";
import { pick, RUN_NAMES } from "../model/settings.js";

/**
 * `kl` is only for a loss that is one.
 * @param {import("../model/recipe.js").Frame | null} frame
 * @param {number} index
 */
function lossOf(frame, index) {
  const map = frame && mapOf(frame, index);
  return {
    loss: map?.loss ?? null,
    kl: map && METHODS[map.settings.algorithm].loss === "kl" ? map.loss : null,
  };
}

/** What scripts are told of the map on screen. @param {import("./lab.js").Lab} lab */
export function snapshotOf({ state, view }) {
  const frame = state.frame.peek();
  const settings = state.settings.peek();
  const whole = {
    step: frame?.step ?? 0,
    ...lossOf(frame, 0),
    points: frame?.data.points ?? 0,
    dims: (frame?.settings ?? settings).dims,
    positions: frame?.maps[0].positions.slice() ?? new Float32Array(),
    labels: Array.from(
      /** @type {ArrayLike<string | number>} */ (state.column.peek()?.values ?? []),
    ),
    selection: [...view.selection.peek()].sort((a, b) => a - b),
    running: state.running.peek(),
    live: state.python.peek().state === "live",
    settings: structuredClone(settings),
    recorded: !!frame?.recorded,
  };
  if (!frame || (frame.maps.length < 2 && !frame.settings.compare)) return whole;
  const maps = frame.maps.map(({ positions }, index) => {
    const own = mapOf(frame, index);
    const varied = own.isBaseline ? {} : pick(own.settings, RUN_NAMES);
    const step = own.isBaseline ? frame.step : own.step;
    return {
      ...whole,
      step,
      ...lossOf(frame, index),
      positions: positions.slice(),
      settings: structuredClone({ ...settings, ...varied }),
    };
  });
  return { ...whole, maps };
}
