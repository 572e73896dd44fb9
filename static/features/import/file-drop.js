import { say } from "../../locales/say.js";
import { PASTED } from "../../session/table-files.js";
import { droppedPaths, reviewFiles } from "./open-files.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/** Cells copied from a spreadsheet. @param {string} text */
export const pastedFile = (text) => new File([text], say("own.pasted"), { type: PASTED });

/**
 * @param {any} entry a file or a folder that was dropped
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    droppedPaths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    // A folder is listed a hundred entries at a time.
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files.flat();
    files.push(...(await Promise.all(some.map(filesIn))));
  }
}

/**
 * Takes files that are dropped, and tables that are pasted.
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {EventTarget} target
 */
export function acceptFiles(lab, scope, target) {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  scope.listen(target, "dragover", (event) => hasFiles(event) && event.preventDefault());
  scope.listen(target, "drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some(({ isDirectory }) => isDirectory))
      reviewFiles(lab, [...event.dataTransfer.files]);
    else lab.tell(Promise.all(entries.map(filesIn)).then((all) => reviewFiles(lab, all.flat())));
  });
  scope.listen(target, "paste", (/** @type {ClipboardEvent} */ event) => {
    const into = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const isTyping =
      into.isContentEditable || into.matches?.("textarea, [type=text], [type=search]");
    if (isTyping || !event.clipboardData) return;
    // A spreadsheet also puts a picture of the cells on the clipboard, so the text comes first.
    const text = event.clipboardData.getData("text/plain");
    const files = /[\r\n]/.test(text.trim()) ? [pastedFile(text)] : [...event.clipboardData.files];
    if (!files.length) return;
    event.preventDefault();
    reviewFiles(lab, files);
  });
}
