/** The run on screen as a file, with what it makes public and a preview of the very file. */

import { computed, signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { EMBED_CONTROLS } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { SLIDERS, withValues } from "../../model/settings.js";
import { suitsSweep } from "../../session/playback/recorder.js";
import { button, checkbox, progressBar, textField } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { download } from "../../ui/download.js";
import { wantsRegions } from "../map/regions.js";
import { shownColumns } from "../shared/for-readers.js";
import { columnTicks, contentsList, partTicks } from "./contents.js";
import { localCaveat } from "./link-caveats.js";
import { phonePreview } from "./preview.js";
import { isLocal } from "./public-url.js";
import { columnsOnScreen } from "./result.js";
import { resultFiles } from "./result-files.js";
import { fileName, frameHeight, pageSnippet, recordingSnippet } from "./snippets.js";

/** With more points in all its maps, a sweep takes minutes, and waits to be asked for. */
const QUICK_SWEEP_POINTS = 3000;

/** @param {Blob | undefined} file */
const sizeOf = (file) =>
  file ? ` (${say("embed.size", { kilobytes: Math.ceil(file.size / 1000) })})` : "";

/**
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("./embed-in-page.js").Plan} plan
 * @returns {import("./embed-in-page.js").Way}
 */
export function ofResult(lab, plan) {
  const frame = /** @type {import("../../model/recipe.js").Frame} */ (lab.state.frame.peek());
  const onOffer = frame.own ? columnsOnScreen(lab) : [];
  const offered = onOffer.map(({ name }) => name);
  const columns = signal(shownColumns(onOffer, lab.state.shown.peek()));
  const isLive = signal(false);
  const hasPictures = signal(true);
  const hasRegions = signal(wantsRegions(lab));
  const hasSentences = signal(true);
  const hasAlike = signal(true);
  const parts = {
    pictures: !!frame.own?.pictures && hasPictures,
    regions: hasRegions.peek() && hasRegions,
    sentences: lab.state.sentences.peek().length > 0 && hasSentences,
    alike: !!frame.own && (lab.has("engine") || !!frame.data.alike) && hasAlike,
  };
  const maySweep = computed(
    () => suitsSweep(frame) && plan.chosen.value.controls.includes(SLIDERS),
  );
  const hasSweep = signal(frame.data.points * frame.used.length <= QUICK_SWEEP_POINTS);
  const wantsSweep = computed(() => maySweep.value && hasSweep.value);
  const online = signal("");
  const settings = computed(() => {
    const chosen = plan.chosen.value;
    const controls = chosen.controls.filter((name) => EMBED_CONTROLS.includes(name));
    return withValues(lab.state.shown.peek(), {
      ...chosen,
      ...(!isLive.value && { controls, panel: "" }),
    });
  });
  /** A feature that the map gives away, and that the author has not agreed to publish. */
  const exposed = computed(() => {
    const name = frame.own?.exposed ?? "";
    return isLive.value || columns.value.includes(name) ? "" : name;
  });
  const wishes = () =>
    exposed.value
      ? null
      : {
          settings: settings.value,
          columns: columns.value,
          isLive: isLive.value,
          hasPictures: hasPictures.value,
          hasRegions: hasRegions.value,
          hasSentences: hasSentences.value,
          hasAlike: hasAlike.value,
        };

  const options = () => [
    maySweep.value
      ? checkbox(say("embed.sweep"), hasSweep.value, (isOn) => (hasSweep.value = isOn))
      : nothing,
    lab.has("engine")
      ? checkbox(say("embed.live"), isLive.value, (isOn) => (isLive.value = isOn))
      : nothing,
  ];

  /** @param {string} name */
  const exposedChoice = (
    name,
  ) => html`<section class="steps"><div class="attention doubt" role="alert">
    <p>${say("embed.gives_away", { name })}</p>
    <div class="row">${button(say("embed.back_to_map"), () => lab.show(""), { primary: true })}
      ${button(say("embed.publish_too", { name }), () => (columns.value = [...columns.peek(), name]))}</div></div></section>`;

  const ticks = () =>
    offered.length || Object.values(parts).some(Boolean)
      ? html`<details class="options"><summary>${say("embed.choose_contents")}</summary>
          ${columnTicks(offered, columns)}${partTicks(parts)}</details>`
      : nothing;

  /** @type {import("../shared/component.js").Component} */
  function steps(_, scope) {
    const { files, progress, failure } = resultFiles(lab, scope, wantsSweep, wishes);
    const preview = phonePreview(lab, scope, plan);
    const kind = computed(() => (plan.form.value === "page" ? "page" : "recording"));
    const file = computed(() => fileName(settings.value, kind.value));

    /** A click may come with the last change, whose files are then still being made. */
    const isAsked = signal(false);
    scope.watch(() => {
      if (!isAsked.value || !files.value) return;
      download(files.value[kind.peek()], file.peek());
      isAsked.value = false;
    });

    return () => {
      if (exposed.value) return exposedChoice(exposed.value);
      const now = files.value;
      const hasScript = plan.hasScript.value;
      const address = online.value.trim() || file.value;
      const snippet =
        kind.value === "page"
          ? pageSnippet(settings.value, address, hasScript)
          : recordingSnippet(settings.value, address);
      const hasFailed = failure() !== nothing;
      const cancel = button(say("button.cancel"), () => lab.show(""));
      const needsSite = hasScript || isLive.value;
      // What comes and goes with the files is below the buttons, which must not move during a click.
      // That click may also confirm a title, so the file's name is in no text that could wrap.
      return html`<section class="steps"><ol>
          <li>${button(say(`embed.download_${kind.value}`) + sizeOf(now?.[kind.value]), () => (isAsked.value = true), { primary: true, disabled: hasFailed })}</li>
          <li><p>${say(plan.takesScripts() ? "embed.do.put_beside" : "embed.do.put_online")}</p>
            ${textField(say("embed.file_address"), online.value, (text) => (online.value = text), file.value)}</li>
          <li><p>${say(plan.takesScripts() ? "embed.do.paste" : "embed.do.paste_or_address")}</p>
            ${copyable(say("embed.snippet"), snippet, 3)}</li></ol>
          ${failure()}${ticks()}
          ${now ? contentsList(now.read.frames, now.read.regions ?? [], now.read.sentences ?? []) : nothing}
          ${needsSite ? localCaveat() : isLocal() ? html`<p class="small soft">${say("embed.local")}</p>` : nothing}</section>
        ${preview(now?.address, frameHeight(settings.value), hasFailed ? nothing : progressBar(progress.value, cancel))}`;
    };
  }
  return { hasPython: () => isLive.value, options, steps };
}
