/** The one way in for the user's files: a table, scenes or a recording. */
import { RECORDING_ENDING, readRecording } from "../../formats/recording-file.js";
import { isSceneFile } from "../../formats/scene-file.js";
import { parseReading } from "../../model/settings.js";
import { fetchFiles } from "../../session/table-files.js";
import { scenesOf } from "../present/scenes.js";

/** @import { Settings } from "../../model/settings.js" */
/** @import { Lab } from "../../session/lab.js" */

/** @type {(files: File[], ending: string) => boolean} */
const isOne = (files, ending) => files.length === 1 && files[0].name.toLowerCase().endsWith(ending);

/**
 * @param {Lab} lab
 * @param {File[]} files
 * @param {{ withReview?: boolean }} [options] without a review, a table is used as it is understood
 */
export async function openFiles(lab, files, { withReview = false } = {}) {
  // A review may yet be cancelled, so it doesn't overtake data that is on its way.
  const isLatest = withReview ? () => true : lab.claimData();
  if (isOne(files, ".json") && lab.mode === "page" && (await restoredWork(lab, files[0]))) return;
  const isScenes = isOne(files, ".json") && (await isSceneFile(files[0]));
  const isTable = !isScenes && !isOne(files, RECORDING_ENDING);
  if (!isLatest()) return;
  if (isTable) return withReview ? lab.review({ files }) : lab.readTable(files);
  if (withReview) lab.show("");
  await (isScenes ? scenesOf(lab).open(files[0]) : openRecording(lab, files[0]));
}

/**
 * Whether the file was one of saved work, which is then in the list.
 * @param {Lab} lab
 * @param {File} file
 */
async function restoredWork(lab, file) {
  const { isWorkFile, readWorkFile } = await import("../../formats/kept-items.js");
  if (!(await isWorkFile(file))) return false;
  const { keepers } = await import("../kept-work/keeper.js");
  await keepers.get(lab)?.store.restore(await readWorkFile(file));
  lab.show("work");
  return true;
}

/**
 * @param {Lab} lab
 * @param {File} file
 */
async function openRecording(lab, file) {
  const isLatest = lab.claimData();
  const recording = await readRecording(file, file.name);
  if (isLatest()) lab.showRecording(recording);
}

/**
 * For files that the user has dropped, pasted or chosen.
 * @param {Lab} lab
 * @param {File[]} files
 */
export const reviewFiles = (lab, files) => lab.tell(openFiles(lab, files, { withReview: true }));

/**
 * Shows for review the table at the address that some settings name.
 * @param {Lab} lab
 * @param {Settings} settings
 */
export function reviewAddress(lab, settings) {
  const { prepare, missing, standardize } = settings;
  const reading = parseReading(settings.reading);
  lab.tell(
    fetchFiles(settings).then((files) =>
      lab.review({ files, reading, prepare, missing, standardize }),
    ),
  );
}
