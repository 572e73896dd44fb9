/** An MP4 with H.264 at a steady frame rate, which is what programs for slides play. */
import { BufferTarget, CanvasSource, canEncodeVideo, Mp4OutputFormat, Output } from "mediabunny";

const BITS_A_PIXEL = 0.2;

export const canEncode = () => canEncodeVideo("avc", { width: 1920, height: 1080 });

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} rate
 * @returns {Promise<import("./formats.js").Encoder>}
 */
export async function open(canvas, rate) {
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target });
  const bitrate = Math.round(BITS_A_PIXEL * canvas.width * canvas.height * rate);
  const source = new CanvasSource(canvas, { codec: "avc", bitrate });
  output.addVideoTrack(source, { frameRate: rate });
  await output.start();
  let count = 0;
  return {
    async add(ticks) {
      for (const end = count + ticks; count < end; count++)
        await source.add(count / rate, 1 / rate);
    },
    async finish() {
      await output.finalize();
      return new Blob([target.buffer ?? ""], { type: "video/mp4" });
    },
    cancel: () => output.cancel(),
  };
}
