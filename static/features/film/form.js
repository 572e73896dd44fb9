/** A film's choices, and a preview that is the very file once it is made. */
import { signal, untracked } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { reachOf } from "../../model/methods.js";
import { hasKnownShape, MAX_MAPS } from "../../model/settings.js";
import { attempts } from "../../ui/attempts.js";
import { button, checkbox, progressBar, select } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { adoptStyles } from "../../ui/styles.js";
import { style, titleField } from "../figure/form.js";
import { fontFaceRule, loadTypeface } from "../figure/typeface.js";
import { settingName } from "../shared/wording.js";
import { consentForm } from "./consent-form.js";
import styles from "./film.css";
import { footageOf, subjectsOnOffer } from "./footage.js";
import { FORMATS } from "./formats.js";
import { appearanceInPublic, frameInPublic, framesInPublic, usualConsent } from "./in-public.js";
import { makeFilm } from "./make-film.js";
import { filmPainter } from "./painter.js";
import { gaugeOf, shotsOf } from "./shots.js";

/** @import { Progress } from "../../engine/protocol.js" */
/** @import { Frame } from "../../model/recipe.js" */
/** @import { Subject } from "./footage.js" */
/** @import { Kind } from "./formats.js" */

/**
 * Whatever the screen does, as the whole page keeps the data at its side.
 * @param {import("../../session/lab.js").Lab} lab
 */
function wantsDataBeside({ state }) {
  const settings = state.shown.peek();
  if (settings.beside !== "auto") return settings.beside === "data";
  return hasKnownShape(settings) && state.mapCount.peek() < MAX_MAPS;
}

/**
 * @param {Kind} asked a browser that can't encode H.264 makes a GIF in place of an MP4
 * @param {{ asksTitle?: boolean }} [options] the figure's form asks for the same title
 * @returns {import("../shared/component.js").Component}
 */
export const filmForm =
  (asked, { asksTitle = true } = {}) =>
  (lab, scope) => {
    const { state } = lab;
    if (lab.root) adoptStyles(lab.root, styles);
    lab.pause();
    const kind = signal(asked);
    const width = signal(FORMATS[asked].widths[0]);
    const subject = signal(/** @type {Subject} */ ("run"));
    const consent = signal(usualConsent(lab));
    const hasData = signal(wantsDataBeside(lab));
    const still = signal(/** @type {HTMLCanvasElement | null} */ (null));
    const progress = signal(/** @type {Progress | null} */ (null));
    const film = signal(/** @type {{ file: Blob, address: string } | null} */ (null));
    const { attempt, failure } = attempts();
    /** Kept, so that a new title needs no new runs. @type {Map<Subject, readonly Frame[]>} */
    const footage = new Map();
    let abort = new AbortController();

    const isReady = attempt(async () => {
      if (asked === "mp4" && !(await (await import("./mp4.js")).canEncode())) {
        kind.value = "gif";
        width.value = FORMATS.mp4.widths[0];
      }
      await loadTypeface();
    });
    const look = () => ({
      format: FORMATS[kind.value],
      width: width.value,
      style: style.value,
      hasData: hasData.value,
      appearance: untracked(() => appearanceInPublic(lab, style.value, consent.value)),
    });

    function discard() {
      abort.abort();
      URL.revokeObjectURL(film.peek()?.address ?? "");
      film.value = progress.value = null;
    }
    scope.watch(() => {
      for (const choice of [width, subject, consent, hasData, style]) choice.value;
      return discard;
    });

    scope.watch(() => {
      const frame = state.frame.value;
      const [now, chosen, allowed] = [look(), subject.value, consent.value];
      fontFaceRule.value; // The text is measured again in the right face.
      const paintStill = () => {
        still.value = null;
        if (!frame) return;
        const { canvas, paint } = filmPainter(lab, now);
        const gauge = gaugeOf(frame, chosen, frame.step ? 1 : 0);
        paint({ frame: frameInPublic(lab, allowed)(frame), gauge, ticks: 1 });
        canvas.setAttribute("role", "img");
        canvas.setAttribute("aria-label", say("film.preview"));
        still.value = canvas;
      };
      const request = requestAnimationFrame(() => attempt(paintStill));
      return () => cancelAnimationFrame(request);
    });

    /** @param {AbortSignal} signal */
    async function shoot(signal) {
      /** @param {Progress} now */
      const onProgress = (now) => {
        if (!signal.aborted) progress.value = now;
      };
      onProgress({ stage: "stage.working" });
      await isReady;
      const chosen = subject.peek();
      const frames = footage.get(chosen) ?? (await footageOf(lab, chosen, { signal, onProgress }));
      footage.set(chosen, frames);
      const now = look();
      const shots = shotsOf(framesInPublic(lab, frames, consent.peek()), chosen, now.format.rate);
      const file = await makeFilm(lab, shots, now, { signal, onProgress });
      signal.throwIfAborted();
      film.value = { file, address: URL.createObjectURL(file) };
    }

    const make = () =>
      attempt(async () => {
        abort = new AbortController();
        const { signal } = abort;
        try {
          await shoot(signal);
        } catch (error) {
          if (!signal.aborted) throw error;
        } finally {
          if (!signal.aborted) progress.value = null;
        }
      });

    /** One button throughout, so that it keeps the focus. */
    function action() {
      const file = film.value?.file;
      const format = kind.value.toUpperCase();
      if (progress.value) return button(say("button.cancel"), discard);
      if (!file) return button(say("film.make", { format }), make, { primary: true });
      return button(
        say("film.download", { format, kilobytes: Math.ceil(file.size / 1000) }),
        () => download(file, `tsne-${state.shown.peek().data}.${kind.peek()}`),
        { primary: true },
      );
    }

    function preview() {
      const address = film.value?.address;
      if (!address) return still.value;
      return kind.value === "gif"
        ? html`<img src=${address} alt=${say("film.preview")}>`
        : html`<video src=${address} aria-label=${say("film.preview")} .muted=${true} autoplay loop playsinline controls></video>`;
    }

    return () => {
      const frame = state.frame.value;
      if (!frame) return html`<p>${say("save.no_map")}</p>`;
      const setting = settingName(reachOf(frame.settings));
      const mayShowData = frame.data.input && (!frame.own || consent.value.showsFeatures);
      return html`<div class="film-form"><div class="form small">
        ${kind.value === asked ? nothing : html`<p class="attention">${say("film.no_mp4")}</p>`}
        ${select(
          say("film.subject"),
          subjectsOnOffer(lab, frame).map((name) => [name, say(`film.of.${name}`, { setting })]),
          subject.value === "random" ? "run" : subject.value,
          (name) => (subject.value = /** @type {Subject} */ (name)),
        )}
        ${asksTitle ? titleField() : nothing}
        ${select(
          say("film.width"),
          FORMATS[kind.value].widths.map((pixels) => [pixels, String(pixels)]),
          width.value,
          (pixels) => (width.value = Number(pixels)),
        )}
        ${consentForm(lab, frame, consent, subject)}
        ${mayShowData ? checkbox(say("film.beside"), hasData.value, (isOn) => (hasData.value = isOn)) : nothing}
        <div class="row">${action()}${progress.value ? progressBar(progress.value) : nothing}</div>
        ${failure()}
      </div><div class="film-preview">${preview()}</div></div>`;
    };
  };
