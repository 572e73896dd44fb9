/** Tables whose features a model makes: of texts, and of picture files. */

import { effect } from "@preact/signals-core";
import { LIMITS } from "#catalogue";
import { MODELS, THUMBNAIL_SIDE } from "#models";
import { listed, say } from "../../locales/say.js";
import { rowIdsOf } from "../../model/ids.js";
import { textsOf } from "../../model/labels.js";
import { shortened } from "../../plot/glyphs.js";
import { waitingOf } from "./job.js";

/** @import { OwnData } from "../../model/recipe.js" */
/** @import { Lab } from "../../session/lab.js" */
/** @import { Encoded } from "./job.js" */
/** @import { Message } from "../../locales/say.js" */

const FEWEST_PICTURES = 3;
const MOST_LISTED = 20;

/**
 * Vectors, by way of the dialog that asks before any download. Closing it cancels.
 * @param {Lab} lab
 * @param {string[] | File[]} items
 * @param {string} model
 * @param {AbortSignal} [signal]
 * @returns {Promise<Encoded>}
 */
export async function askForVectors(lab, items, model, signal) {
  const { dialog } = lab.view;
  lab.show(""); // Work that was waiting there is cancelled.
  await Promise.resolve();
  let stop = () => {};
  const close = () => dialog.peek() === "encode" && lab.show("");
  /** @type {Promise<Encoded>} */
  const work = new Promise((resolve, reject) => {
    waitingOf(lab).job = { items, model, resolve };
    lab.show("encode");
    signal?.addEventListener("abort", close);
    stop = effect(() => {
      if (dialog.value !== "encode")
        reject(new DOMException(say("script.cancelled"), "AbortError"));
    });
  });
  const encoded = await work.finally(() => {
    stop();
    signal?.removeEventListener("abort", close);
    waitingOf(lab).job = null;
  });
  close();
  return encoded;
}

/**
 * @param {string} name
 * @returns {Message}
 */
function madeBy(name) {
  const { repository: model, revision } = MODELS[name];
  return { code: "methods.model", values: { model, revision: revision.slice(0, 7) } };
}

/**
 * A table of texts that Python has read, with their vectors as its features.
 * @param {Lab} lab
 * @param {OwnData} own
 * @param {AbortSignal} [signal]
 * @returns {Promise<OwnData>}
 */
export async function withTextVectors(lab, own, signal) {
  const suited = own.model ?? "";
  const { features, model } = await askForVectors(lab, textsOf(own) ?? [], suited, signal);
  const isUnsuited = model === "english" && suited !== model;
  const doubt = { message: { code: "encode.not_english" }, remedy: {} };
  const doubts = [...(own.doubts ?? []), ...(isUnsuited ? [doubt] : [])];
  const notes = [...(own.notes ?? []), madeBy(model)];
  return { ...own, id: undefined, features, model, notes, doubts };
}

/**
 * Subfolders' names are labels.
 * @param {Lab} lab
 * @param {File[]} given
 * @param {(file: File) => string} pathOf
 * @returns {Promise<OwnData>}
 */
export async function tableOfPictures(lab, given, pathOf) {
  const limits = { count: given.length, least: FEWEST_PICTURES, most: LIMITS.pictures };
  if (given.length < limits.least || given.length > limits.most)
    throw new RangeError(say("encode.picture_count", limits));
  const files = given.toSorted((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
  lab.ready().catch(() => {}); // Python starts meanwhile. It is waited for below.
  const { features, rows, thumbnails, model } = await askForVectors(lab, files, "pictures");
  const failed = files
    .filter((_, row) => !rows.includes(row))
    .map(({ name }) => shortened(name, 60));
  const values = { count: failed.length, names: listed(failed.slice(0, MOST_LISTED)) };
  if (rows.length < FEWEST_PICTURES) throw new Error(say("encode.undecoded", values));

  const paths = rows.map((row) => pathOf(files[row]));
  const folders = paths[0].split("/").slice(0, -1);
  const deepestShared = folders.findLastIndex((_, k) => {
    const start = `${folders.slice(0, k + 1).join("/")}/`;
    return paths.every((path) => path.startsWith(start));
  });
  const identities = rows.map((row, k) =>
    [...paths[k].split("/").slice(deepestShared + 1), files[row].size].join("/"),
  );
  await lab.ready();
  const session = lab.engine.openSession();
  return {
    name: folders[deepestShared] ?? say("encode.pictures_title"),
    points: rows.length,
    features,
    model,
    rowIds: await rowIdsOf(identities),
    pictures: { values: thumbnails, side: THUMBNAIL_SIDE, channels: 3 },
    notes: [madeBy(model), ...(failed.length ? [{ code: "encode.undecoded", values }] : [])],
    columns: await session.call("label_pictures", { paths }).finally(() => session.close()),
  };
}
