/** Asks before a model is downloaded, and shows its work. */

import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { MODELS } from "#models";
import { say } from "../../locales/say.js";
import { button, progressBar, select } from "../../ui/controls.js";
import { checkItems } from "./check-items.js";
import { encode, warmUp } from "./encoder.js";
import { waitingOf } from "./job.js";
import { bytesOf, isKept, sourceOf } from "./model-files.js";
import { needsOf } from "./workers.js";

/** Drawing the bar takes a core from the model. */
const REDRAW_MS = 200;

/** @param {string} name */
const megabytesOf = (name) => Math.round(bytesOf(name) / 1e6);

/** @type {import("../shared/component.js").Component} */
export default function encodeDialog(lab, scope) {
  const job = waitingOf(lab).job;
  if (!job) return () => nothing;
  const { items, resolve } = job;
  const areTexts = !!MODELS[job.model].tokenizer;
  const model = signal(job.model);
  /** The host to download from, or "" if the browser has the model. */
  const host = signal(/** @type {string | null} */ (null));
  const progress = signal(/** @type {import("../../engine/protocol.js").Progress | null} */ (null));
  const problem = signal("");
  const checked = signal(/** @type {import("./check-items.js").Checked | null} */ (null));
  const isNotKept = signal(false);
  const abort = new AbortController();
  scope.onClose(() => abort.abort());
  let drawnAt = 0;
  /** @type {import("./model-files.js").ModelWatch} */
  const watch = {
    signal: abort.signal,
    onProgress(now) {
      const isDue = now.stage !== progress.peek()?.stage || performance.now() > drawnAt + REDRAW_MS;
      if (!isDue) return;
      drawnAt = performance.now();
      progress.value = now;
    },
    onNotKept() {
      isNotKept.value = true;
    },
  };

  async function begin() {
    problem.value = "";
    isNotKept.value = false;
    progress.value = { stage: "stage.working" };
    try {
      const { usable = [], rows = [] } = checked.peek() ?? {};
      const encoded = await encode(usable, model.peek(), watch);
      resolve({ ...encoded, rows: encoded.rows.map((row) => rows[row]) });
    } catch (error) {
      problem.value = /** @type {Error} */ (error).message;
      progress.value = null;
    }
  }

  /** @param {string} name */
  async function choose(name) {
    model.value = name;
    host.value = null;
    const found = (await isKept(name)) ? "" : new URL(await sourceOf(name)).host;
    if (model.peek() === name) host.value = found;
  }

  /** @param {string} name */
  async function prepare(name) {
    if (!areTexts) warmUp(name); // While the files are checked.
    checked.value = await checkItems(items, watch);
    progress.value = null;
    if (checked.peek()?.refusal || abort.signal.aborted) return;
    await choose(name);
    if (host.peek() === "") await begin();
  }
  prepare(job.model);

  /** @type {[string, string][]} */
  const textModels = Object.keys(MODELS)
    .filter((name) => MODELS[name].tokenizer)
    .map((name) => [name, say(`encode.model.${name}`, { megabytes: megabytesOf(name) })]);

  return () => {
    const name = model.value;
    const cancel = button(say("button.cancel"), () => lab.show(""));
    const { usable = [], rows = items, leftOut = [], refusal = "" } = checked.value ?? {};
    if (refusal)
      return html`<p class="message error" role="alert">${[...leftOut, refusal].join(" ")}</p>
        <div class="row">${cancel}</div>`;
    const about = html`<p>${say(areTexts ? "encode.texts" : "encode.pictures", { count: rows.length })}</p>
      ${leftOut.map((reason) => html`<p class="attention">${reason}</p>`)}`;
    const notKept = html`<p class="attention" role="status">${say("encode.not_kept")}</p>`;
    const gigabytes = Math.ceil(needsOf(name, usable).bytes / 1e8) / 10;
    const memory = checked.value
      ? html`<p class="small soft">${say("encode.memory", { gigabytes })}</p>`
      : nothing;
    if (progress.value) {
      const bar = progressBar(progress.value, cancel);
      return [about, memory, isNotKept.value ? notKept : nothing, bar];
    }
    const values = {
      model: MODELS[name].repository,
      megabytes: megabytesOf(name),
      host: host.value,
    };
    const action = problem.value ? "button.retry" : host.value ? "encode.download" : "encode.begin";
    const isMismatch = name === "english" && job.model !== name;
    return html`${about}
      ${areTexts && items.length > 1 ? select(say("encode.model"), textModels, name, choose) : nothing}
      ${isMismatch ? html`<p class="attention">${say("encode.not_english")}</p>` : nothing}
      ${areTexts ? html`<p class="small soft">${say(`encode.knows.${name}`)}</p>` : nothing}
      ${host.value ? html`<p>${say("encode.consent", values)}</p>` : nothing}
      ${memory}
      ${problem.value ? html`<p class="message error" role="alert">${problem.value}</p>` : nothing}
      <div class="row">${button(say(action), begin, { primary: true, disabled: host.value === null })}${cancel}</div>`;
  };
}
