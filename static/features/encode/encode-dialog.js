/** Asks before a model is downloaded, and shows its work. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { MODELS } from "#models";
import { say } from "../../locales/say.js";
import { button, progressBar, select } from "../../ui/controls.js";
import { encode } from "./encoder.js";
import { bytesOf, isKept, sourceOf } from "./model-files.js";

/** @param {string} name */
const megabytesOf = (name) => Math.round(bytesOf(name) / 1e6);

/** @type {import("../shared/component.js").Component} */
export default function encodeDialog(lab, scope) {
  const job = lab.view.encoding.peek();
  if (!job) return () => nothing;
  const { items, resolve } = job;
  const model = signal(job.model);
  /** The host to download from, or "" if the browser has the model. */
  const host = signal(/** @type {string | null} */ (null));
  const progress = signal(/** @type {import("../../engine/protocol.js").Progress | null} */ (null));
  const problem = signal("");
  const abort = new AbortController();
  scope.onClose(() => abort.abort());

  async function begin() {
    problem.value = "";
    progress.value = { stage: "stage.working" };
    try {
      const onProgress = (/** @type {typeof progress.value} */ now) => {
        progress.value = now;
      };
      resolve(await encode(items, model.peek(), { signal: abort.signal, onProgress }));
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
  choose(job.model).then(() => (host.peek() === "" ? begin() : undefined));

  const areTexts = !!MODELS[job.model].tokenizer;
  /** @type {[string, string][]} */
  const textModels = Object.keys(MODELS)
    .filter((name) => MODELS[name].tokenizer)
    .map((name) => [name, say(`encode.model.${name}`, { megabytes: megabytesOf(name) })]);

  return () => {
    const name = model.value;
    const cancel = button(say("button.cancel"), () => lab.show(""));
    const about = html`<p>${say(areTexts ? "encode.texts" : "encode.pictures", { count: items.length })}</p>`;
    if (progress.value) return [about, progressBar(progress.value, cancel)];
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
      ${problem.value ? html`<p class="message error" role="alert">${problem.value}</p>` : nothing}
      <div class="row">${button(say(action), begin, { primary: true, disabled: host.value === null })}${cancel}</div>`;
  };
}
