/** The run on screen as a recording, with what it makes public and a preview of the very file. */
import { computed, signal, untracked } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { EMBED_CONTROLS } from "../../formats/link.js";
import { readRecording } from "../../formats/recording-file.js";
import { say, spoken } from "../../locales/say.js";
import { withValues } from "../../model/settings.js";
import { suitsSweep } from "../../session/playback/recorder.js";
import { attempts } from "../../ui/attempts.js";
import { button, checkbox, progressBar } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { download } from "../../ui/download.js";
import { wantsRegions } from "../map/regions.js";
import { shownColumns } from "../shared/for-readers.js";
import { runOnScreen } from "../shared/run-on-screen.js";
import { columnTicks, contentsList, partTicks } from "./contents.js";
import { localCaveat } from "./link-caveats.js";
import { columnsOnScreen, packResult, regionsOf, sweepOf } from "./result.js";
import { FILES, resultSnippets, selfContainedPage } from "./snippets.js";

/** @import { Watch } from "../../engine/client.js" */
/** @import { Progress } from "../../engine/protocol.js" */
/** @import { RunSoFar } from "../shared/run-on-screen.js" */
/** @import { Frame } from "../../model/recipe.js" */

/** With more points in all its maps, a sweep takes minutes, and waits to be asked for. */
const QUICK_SWEEP_POINTS = 3000;

/** @param {Blob | undefined} file */
const sizeOf = (file) =>
  file ? ` (${say("embed.size", { kilobytes: Math.ceil(file.size / 1000) })})` : "";

/**
 * @param {import("./embed-dialog.js").Look} look
 * @returns {import("../shared/component.js").Component}
 */
export const ofResult = (look) => (lab, scope) => {
  const frame = /** @type {Frame} */ (lab.state.frame.peek());
  const onOffer = frame.own ? columnsOnScreen(lab) : [];
  const offered = onOffer.map(({ name }) => name);
  const columns = signal(shownColumns(onOffer, lab.state.shown.peek()));
  const isLive = signal(false);
  const hasPictures = signal(true);
  const hasRegions = signal(wantsRegions(lab));
  const hasSentences = signal(true);
  const parts = {
    pictures: !!frame.own?.pictures && hasPictures,
    regions: hasRegions.peek() && hasRegions,
    sentences: lab.state.sentences.peek().length > 0 && hasSentences,
  };
  const isMap = computed(() => look.chosen.value.look === "map");
  const hasSweep = signal(
    suitsSweep(frame) && frame.data.points * frame.used.length <= QUICK_SWEEP_POINTS,
  );
  const progress = signal(/** @type {Progress} */ ({ stage: "stage.working" }));
  const files = signal(
    /** @type {{ recording: Blob, page: Blob, address: string, read: import("../../model/recipe.js").Recording } | null} */ (
      null
    ),
  );
  const { attempt, failure } = attempts();
  const settings = computed(() => {
    const chosen = look.chosen.value;
    const controls = chosen.controls.filter((name) => EMBED_CONTROLS.includes(name));
    return withValues(lab.state.shown.peek(), {
      ...chosen,
      ...(!isLive.value && { controls, panel: "" }),
    });
  });

  const runSoFar = signal(/** @type {RunSoFar | null} */ (null));
  const sweep = signal(/** @type {Frame[] | null} */ (null));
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
    if (!run || !hasSweep.value || isMap.value || sweep.value) return;
    return begin(async (watch) => (sweep.value = await sweepOf(lab, run, watch)));
  });
  scope.watch(() => {
    const run = runSoFar.value;
    const results = hasSweep.value && !isMap.value ? sweep.value : [];
    const choices = {
      isLive: isLive.value,
      columns: columns.value,
      hasPictures: hasPictures.value,
      hasSentences: hasSentences.value,
    };
    const isByRegion = hasRegions.value;
    const shown = { ...settings.value, lang: look.chosen.value.lang || spoken.peek().tag };
    files.value = null;
    if (!run || !results) return;
    return begin(async ({ signal }) => {
      const regions = isByRegion ? await regionsOf(lab, run, { signal }) : undefined;
      const recording = await packResult(lab, run, { ...choices, regions, sweep: results });
      const page = await selfContainedPage(recording, shown, choices.isLive);
      const read = await readRecording(recording, FILES.recording);
      signal.throwIfAborted();
      const address = URL.createObjectURL(page);
      signal.addEventListener("abort", () => URL.revokeObjectURL(address));
      files.value = { recording, page, address, read };
    });
  });

  /** A click may come with the last change, whose files are then still being made. */
  const asked = signal(/** @type {"" | "page" | "recording"} */ (""));
  scope.watch(() => {
    if (!asked.value || !files.value) return;
    download(files.value[asked.value], FILES[asked.value]);
    asked.value = "";
  });

  const moreOptions = () => [
    suitsSweep(frame) && !isMap.value
      ? checkbox(say("embed.sweep"), hasSweep.value, (isOn) => (hasSweep.value = isOn))
      : nothing,
    !lab.has("engine")
      ? nothing
      : checkbox(say("embed.live"), isLive.value, (isOn) => (isLive.value = isOn)),
  ];

  return () => {
    const { iframe, script } = resultSnippets(settings.value);
    const now = files.value;
    // What comes and goes with the files is below the buttons, which must not move during a click.
    return html`<div class="halves">
      <section>${look.form(isLive.value, moreOptions())}
        ${columnTicks(offered, columns)}
        ${partTicks(parts)}
        <div class="row downloads">
          ${button(say("embed.download_page") + sizeOf(now?.page), () => (asked.value = "page"), { primary: true })}
          ${button(say("embed.download_recording") + sizeOf(now?.recording), () => (asked.value = "recording"))}</div>
        ${now ? contentsList(now.read.frames, now.read.regions ?? [], now.read.sentences ?? []) : nothing}
        ${failure()}
        <p class="small soft">${say("embed.files")} ${settings.value.bare ? say("embed.bare_needs") : nothing} ${say("embed.cors")}</p>${localCaveat()}
        ${copyable(say("embed.page_iframe"), iframe)}${copyable(say("embed.recording_script"), script)}
      </section>
      <section><h3>${say("embed.preview")}</h3>${
        now
          ? keyed(
              now.address,
              html`<iframe title=${say("embed.preview")} src=${now.address}></iframe>`,
            )
          : failure() === nothing
            ? progressBar(
                progress.value,
                button(say("button.cancel"), () => lab.show("")),
              )
            : nothing
      }</section></div>`;
  };
};
