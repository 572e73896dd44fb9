/** The one way in for the user's files: a table, pictures, scenes or a recording. */
import { RECORDING_ENDING, readRecording } from "../../formats/recording-file.js";
import { isSceneFile } from "../../formats/scene-file.js";
import { say } from "../../locales/say.js";
import { FRESH_START, readingOf } from "../../model/settings.js";
import { fetchFiles, PASTED } from "../../session/table-files.js";
import { scenesOf } from "../scenes/scenes.js";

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
  const pictures = files.filter(isPicture);
  if (pictures.length > files.length / 2) return openPictures(lab, pictures);
  if (files.length === 1 && lab.mode === "page" && (await restoredWork(lab, files[0]))) return;
  const isScenes = isOne(files, ".json") && (await isSceneFile(files[0]));
  const isTable = !isScenes && !isOne(files, RECORDING_ENDING);
  if (!isLatest()) return;
  if (isTable) expectProse(files[0]).catch(() => {});
  if (isTable) return withReview ? lab.review({ files }) : lab.readTable({ files });
  if (withReview) lab.show("");
  await (isScenes ? scenesOf(lab).open(files[0]) : openRecording(lab, files[0]));
}

/**
 * If a file begins like English prose, the model starts while Python starts and reads it.
 * @param {File} file
 */
async function expectProse(file) {
  if (/([a-z]+ ){5}/.test(await file.slice(0, 1000).text()))
    (await import("../encode/encoder.js")).warmUp("english");
}

/** The paths of files in a folder that was dropped. @type {WeakMap<File, string>} */
export const droppedPaths = new WeakMap();

/** @param {File} file */
const pathOf = (file) => droppedPaths.get(file) ?? (file.webkitRelativePath || file.name);

/** @param {File} file */
const isPicture = ({ name }) => /\.(jpe?g|png|webp|gif|bmp|avif|heic|tiff?)$/i.test(name);

/**
 * @param {Lab} lab
 * @param {File[]} files
 */
async function openPictures(lab, files) {
  const isLatest = lab.claimData();
  lab.show("");
  const { tableOfPictures } = await import("../encode/encoded-tables.js");
  if (!isLatest()) return;
  const own = await tableOfPictures(lab, files, pathOf);
  if (!isLatest()) return;
  lab.useTable(own, FRESH_START);
  lab.run();
}

/**
 * A script's sentences go the way of pasted ones, as a table of one column.
 * @param {Lab} lab
 * @param {unknown[]} sentences
 */
export function openSentences(lab, sentences) {
  const cells = sentences.map((text) => `"${String(text).replaceAll('"', '""')}"\n`);
  const file = new File(["text\n", ...cells], say("own.title"), { type: PASTED });
  expectProse(file).catch(() => {});
  lab.readTable({ files: [file], reading: { header: true, delimiter: ",", text: "text" } });
}

/**
 * Whether the file was one of saved work, which is then in the list.
 * @param {Lab} lab
 * @param {File} file
 */
async function restoredWork(lab, file) {
  const { isWorkFile, readWorkFile } = await import("../../formats/work-file.js");
  if (!(await isWorkFile(file))) return false;
  const { keepers } = await import("../kept-work/keeper.js");
  lab.show(""); // A failure is told on the map, which a dialog would hide.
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
export function reviewFiles(lab, files) {
  const visible = files.filter((file) => !/(^|\/)\./.test(pathOf(file))); // A folder has hidden ones.
  lab.tell(openFiles(lab, visible.length ? visible : files, { withReview: true }));
}

/**
 * Shows for review the table at the address that some settings name.
 * @param {Lab} lab
 * @param {Settings} settings
 */
export function reviewAddress(lab, settings) {
  const { prepare, missing } = settings;
  const reading = readingOf(settings);
  lab.tell(fetchFiles(settings).then((files) => lab.review({ files, reading, prepare, missing })));
}
