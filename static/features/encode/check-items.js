/** What can be known of texts and picture files before a model is downloaded for them. */
import { LIMITS } from "#catalogue";
import { MOST_NAMED_FILES, MOST_PIXELS, MOST_TOTAL_CHARACTERS } from "#models";
import { listed, say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { Picture } from "./picture-files.js" */
/**
 * @typedef {object} Checked
 * @property {import("./workers.js").Items} usable
 * @property {number[]} rows where those are among the items
 * @property {string[]} leftOut why the others can't
 * @property {string} refusal why there can be no map, if so
 */

const FEWEST_PICTURES = 3;
const FILES_AT_ONCE = 8;

/**
 * An image that is never drawn tells its declared size, and its pixels are not decoded.
 * @param {File} file
 * @returns {Promise<Picture>} with a size of 0 if the file is too large, or can't be read
 */
async function measured(file) {
  if (file.size > LIMITS.pictureBytes) return { file, width: 0, height: 0 };
  const image = new Image();
  await new Promise((resolve) => {
    Object.assign(image, { onload: resolve, onerror: resolve, src: URL.createObjectURL(file) });
  });
  const { naturalWidth: width, naturalHeight: height } = image;
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  return { file, width, height };
}

/**
 * The code of the message that says why a picture can't be used, or "".
 * @param {Picture} picture
 */
function faultOf({ file, width, height }) {
  if (file.size > LIMITS.pictureBytes || width * height > MOST_PIXELS)
    return "encode.large_pictures";
  return width && height ? "" : "encode.unreadable_pictures";
}

/**
 * @param {string} code
 * @param {File[]} files
 */
function reasonFor(code, files) {
  const names = files.slice(0, MOST_NAMED_FILES).map(({ name }) => shortened(name, 60));
  const more = files.length - names.length;
  return say(code, {
    count: files.length,
    names: listed(more ? [...names, say("encode.more_files", { count: more })] : names),
    megapixels: MOST_PIXELS / 1e6,
    megabytes: LIMITS.pictureBytes / 1e6,
  });
}

/**
 * @param {File[]} files
 * @param {Watch} watch
 * @returns {Promise<Checked>}
 */
async function checkPictures(files, { signal, onProgress }) {
  /** @type {Picture[]} */
  const pictures = [];
  while (pictures.length < files.length && !signal?.aborted) {
    const next = files.slice(pictures.length, pictures.length + FILES_AT_ONCE);
    pictures.push(...(await Promise.all(next.map(measured))));
    onProgress?.({ stage: "encode.checking", share: pictures.length / files.length });
  }
  const faults = pictures.map(faultOf);
  const rows = faults.flatMap((fault, row) => (fault ? [] : row));
  /** @param {string} code */
  const filesWith = (code) => files.filter((_, row) => faults[row] === code);
  const codes = [...new Set(faults)].filter(Boolean);
  return {
    usable: rows.map((row) => pictures[row]),
    rows,
    leftOut: codes.map((code) => reasonFor(code, filesWith(code))),
    refusal:
      rows.length < FEWEST_PICTURES ? say("encode.too_few_left", { least: FEWEST_PICTURES }) : "",
  };
}

/**
 * @param {string[]} texts
 * @returns {Checked}
 */
function checkTexts(texts) {
  const count = texts.reduce((sum, text) => sum + text.length, 0);
  const limit = MOST_TOTAL_CHARACTERS;
  const refusal = count > limit ? say("encode.too_much_text", { count, limit }) : "";
  return { usable: texts, rows: [...texts.keys()], leftOut: [], refusal };
}

/**
 * @param {string[] | File[]} items
 * @param {Watch} watch
 */
export const checkItems = async (items, watch) =>
  items[0] instanceof Blob
    ? checkPictures(/** @type {File[]} */ (items), watch)
    : checkTexts(/** @type {string[]} */ (items));
