/** Reads a picture file as the small square that the model takes, and as a thumbnail. */
import { PICTURE_SIDE, THUMBNAIL_SIDE } from "#models";

/** @typedef {{ file: File, width: number, height: number }} Picture its size is as it is shown */

/** What a JPEG's sides can be divided by while it is decoded. */
const DIVISORS = [8, 4, 2];

/**
 * A large JPEG, decoded small, which saves most of the time and the memory.
 * Null if it is anything else, or the browser can't do that.
 * @param {Picture} picture
 */
async function decodedSmall({ file, width, height }) {
  const divisor = DIVISORS.find((each) => Math.min(width, height) / each >= 2 * PICTURE_SIDE);
  if (!divisor || !/\.jpe?g$/i.test(file.name) || !("ImageDecoder" in self)) return null;
  const decoder = new ImageDecoder({
    data: await file.arrayBuffer(),
    type: "image/jpeg",
    desiredWidth: Math.ceil(width / divisor),
    desiredHeight: Math.ceil(height / divisor),
  });
  const { image } = await decoder.decode().finally(() => decoder.close());
  return createImageBitmap(image).finally(() => image.close());
}

/**
 * A picture's middle, on white where it is transparent, and its red, green and blue.
 * @param {ImageBitmap | OffscreenCanvas} picture
 * @param {number} side
 */
function square(picture, side) {
  const { width, height } = picture;
  const kept = Math.min(width, height);
  const canvas = new OffscreenCanvas(side, side);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, side, side);
  context.drawImage(picture, (width - kept) / 2, (height - kept) / 2, kept, kept, 0, 0, side, side);
  const { data } = context.getImageData(0, 0, side, side);
  const rgb = new Uint8Array(side * side * 3);
  for (let pixel = 0; pixel < side * side; pixel++)
    for (let channel = 0; channel < 3; channel++)
      rgb[3 * pixel + channel] = data[4 * pixel + channel];
  return { canvas, rgb };
}

/**
 * Null if the file can't be decoded. The browser turns it as its EXIF says.
 * @param {Picture} picture
 */
export async function decode(picture) {
  const bitmap =
    (await decodedSmall(picture).catch(() => null)) ??
    (await createImageBitmap(picture.file).catch(() => null));
  if (!bitmap) return null;
  const { canvas, rgb } = square(bitmap, PICTURE_SIDE);
  bitmap.close();
  return { pixels: rgb, thumbnail: square(canvas, THUMBNAIL_SIDE).rgb };
}
