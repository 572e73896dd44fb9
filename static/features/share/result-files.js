/** Makes the run on screen into a recording and a page, and again whenever a choice changes. */
import { signal, untracked } from "@preact/signals-core";
import { readRecording } from "../../formats/recording-file.js";
import { say, spoken } from "../../locales/say.js";
import { attempts } from "../../ui/attempts.js";
import { runOnScreen } from "../shared/run-on-screen.js";
import { likeItemsOf, packResult, regionsOf, sweepOf } from "./result.js";
import { selfContainedPage } from "./snippets.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { Progress } from "../../engine/protocol.js" */
/** @import { Frame, Recording } from "../../model/recipe.js" */
/** @import { RunSoFar } from "../shared/run-on-screen.js" */
/** @typedef {{ recording: Blob, page: Blob, address: string, read: Recording }} Files `address` is the page's */
/**
 * @typedef {object} Wishes
 * @property {import("../../model/settings.js").Settings} settings
 * @property {string[]} columns
 * @property {boolean} isLive
 * @property {boolean} hasPictures
 * @property {boolean} hasRegions
 * @property {boolean} hasSentences
 * @property {boolean} hasAlike
 */

/**
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 * @param {import("@preact/signals-core").ReadonlySignal<boolean>} wantsSweep
 * @param {() => Wishes | null} wishes reads signals; null while no file may be made
 */
export function resultFiles(lab, scope, wantsSweep, wishes) {
  const files = signal(/** @type {Files | null} */ (null));
  const progress = signal(/** @type {Progress} */ ({ stage: "stage.working" }));
  const runSoFar = signal(/** @type {RunSoFar | null} */ (null));
  const sweep = signal(/** @type {Frame[] | null} */ (null));
  const { attempt, failure } = attempts();
  /**
   * Does some work, and drops it when its effect ends.
   * @param {(watch: Required<Watch>) => Promise<unknown>} work
   */
  function begin(work) {
    const abort = new AbortController();
    /** @param {Progress} now */
    const onProgress = (now) => {
      progress.value = now;
    };
    const guarded = () =>
      work({ signal: abort.signal, onProgress }).catch((error) => {
        if (!abort.signal.aborted) throw error;
      });
    untracked(() => attempt(guarded));
    return () => abort.abort();
  }
  scope.onClose(begin(async (watch) => (runSoFar.value = await runOnScreen(lab, watch))));
  scope.watch(() => {
    const run = runSoFar.value;
    if (!run || !wantsSweep.value || sweep.value) return;
    return begin(async (watch) => (sweep.value = await sweepOf(lab, run, watch)));
  });
  scope.watch(() => {
    const run = runSoFar.value;
    const results = wantsSweep.value ? sweep.value : [];
    const wished = wishes();
    files.value = null;
    if (!run || !results || !wished) return;
    const { settings, hasRegions, hasAlike, ...choices } = wished;
    const shown = { ...settings, lang: settings.lang || spoken.peek().tag };
    return begin(async ({ signal, onProgress }) => {
      const regions = hasRegions ? await regionsOf(lab, run, { signal }) : undefined;
      const look = { look: settings.look, controls: settings.controls };
      const alike = hasAlike ? await likeItemsOf(lab, run, { signal, onProgress }) : undefined;
      const parts = { look, regions, alike, sweep: results };
      const recording = await packResult(lab, run, { ...choices, ...parts });
      const page = await selfContainedPage(recording, shown, choices.isLive);
      const read = await readRecording(recording, say("recording.the_file"));
      signal.throwIfAborted();
      const address = URL.createObjectURL(page);
      signal.addEventListener("abort", () => URL.revokeObjectURL(address));
      files.value = { recording, page, address, read };
    });
  });
  return { files, progress, failure };
}
