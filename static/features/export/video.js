import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Output,
  WebMOutputFormat,
} from "mediabunny";
import { say } from "../../locales/say.js";
import { easeFit } from "../../plot/camera.js";
import { GlyphLayout } from "../../plot/glyphs.js";
import { layOutFigure } from "./figure.js";
import { figureCanvas } from "./png.js";

/** @import { Fit } from "../../plot/camera.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */

const FRAMES_PER_SECOND = 30;
/** In pixels. */
const LONGER_SIDE = 1440;
const LONGEST_SECONDS = 8;
const FINAL_REST_SECONDS = 1.5;

/**
 * A WebM of the frames. As on the page, the early steps get more of the time.
 * @param {Lab} lab
 * @param {Frame[]} frames
 * @param {Parameters<typeof layOutFigure>[2]} style
 * @param {(share: number) => void} onShare
 * @param {AbortSignal} signal
 */
export async function framesToWebm(lab, frames, style, onShare, signal) {
  const { canvas, paint } = figureCanvas();
  const first = layOutFigure(lab, frames[0], style);
  const scale = LONGER_SIDE / Math.max(first.width, first.height);
  paint(first, scale);
  const codec = await getFirstEncodableVideoCodec(["vp8", "vp9"], {
    width: canvas.width,
    height: canvas.height,
  });
  if (!codec) throw new Error(say("save.no_codec"));
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: 5e6 });
  output.addVideoTrack(source, { frameRate: FRAMES_PER_SECOND });
  await output.start();

  const count = Math.min(LONGEST_SECONDS * FRAMES_PER_SECOND, 2 * frames.length);
  const rest = FINAL_REST_SECONDS * FRAMES_PER_SECOND;
  /** @type {Fit[]} */
  const fits = [];
  /**
   * @param {Fit} fit
   * @param {number} map
   */
  const steady = (fit, map) => {
    fits[map] = fits[map] ? easeFit(fits[map], fit, 1000 / FRAMES_PER_SECOND) : fit;
    return fits[map];
  };
  const film = { steady, layouts: frames[0].maps.map(() => new GlyphLayout()) };
  for (let k = 0; k <= count + rest && !signal.aborted; k++) {
    const frame = frames[Math.round((frames.length - 1) * Math.min(1, k / count) ** 2)];
    paint(layOutFigure(lab, frame, style, film), scale);
    await source.add(k / FRAMES_PER_SECOND, 1 / FRAMES_PER_SECOND);
    onShare(k / (count + rest));
  }
  await (signal.aborted ? output.cancel() : output.finalize());
  signal.throwIfAborted();
  return new Blob([output.target.buffer ?? ""], { type: "video/webm" });
}
