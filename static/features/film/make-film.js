import { filmPainter } from "./painter.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { Lab } from "../../session/lab.js" */

/**
 * Paints and encodes the shots, and lets the page take input between them.
 * @param {Lab} lab
 * @param {import("./shots.js").Shot[]} shots
 * @param {import("./painter.js").Look} look
 * @param {Required<Watch>} watch
 */
export async function makeFilm(lab, shots, look, { signal, onProgress }) {
  const { open } = await look.format.load();
  const samples = [shots[shots.length - 1], shots[0]].map((shot) => {
    const { canvas, paint } = filmPainter(lab, look);
    return { canvas, figure: paint(shot) };
  });
  const { canvas, paint } = filmPainter(lab, look);
  Object.assign(canvas, { width: samples[0].canvas.width, height: samples[0].canvas.height });
  const encoder = await open(canvas, look.format.rate, samples);
  try {
    for (const [k, shot] of shots.entries()) {
      signal.throwIfAborted();
      onProgress({ stage: "film.making", share: k / shots.length });
      paint(shot);
      await encoder.add(shot.ticks);
      await new Promise((resolve) => setTimeout(resolve));
    }
  } catch (error) {
    await encoder.cancel?.();
    throw error;
  }
  return encoder.finish();
}
