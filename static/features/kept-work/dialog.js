/** Your work: all that the browser keeps, to open, rename, download or remove. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { textToCsv } from "../../formats/csv.js";
import { siteUrl } from "../../formats/link.js";
import { plain } from "../../formats/pack-scenes.js";
import { readWorkFile, WORK_ENDING, writeWorkFile } from "../../formats/work-file.js";
import { say, spoken } from "../../locales/say.js";
import { attempts } from "../../ui/attempts.js";
import { chooseFiles } from "../../ui/choose-files.js";
import { button, progressBar } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { inputOf } from "../../ui/format.js";
import { isLasting } from "../shared/lasting.js";
import { keepers } from "./keeper.js";

export { default as styles } from "./dialog.css";

/** @import { Item, Kept } from "../../formats/kept-items.js" */

/** In the form that other programs take, where it has one. @param {Kept} kept */
async function downloadItem(kept) {
  const { value, item } = kept;
  const name = item.name.replace(/\.json$/, "");
  if (item.kind === "talk")
    return download(new Blob([JSON.stringify(value, plain)]), `${name}.json`);
  if (item.kind === "code")
    return download(new Blob([Object.values(value).join("\n\n")]), `${name}.py`);
  if (item.kind === "drawing") {
    const rows = value.map((/** @type {any} */ { x, y, ink }) => [x, -y, "ABCDE"[ink]].map(String));
    return download(textToCsv([["x", "y", "ink"], ...rows]), `${name}.csv`);
  }
  if (!value.source) return download(await writeWorkFile([kept]), name + WORK_ENDING);
  for (const file of value.source.files) download(file, file.name);
}

/** @type {import("../shared/component.js").Component} */
export default function yourWork(lab) {
  const keeper = keepers.get(lab);
  if (!keeper) return () => html`<p>${say("work.no_storage")}</p>`;
  const { store } = keeper;
  const { attempt, failure } = attempts();
  const dates = new Intl.DateTimeFormat(spoken.peek().tag, {
    dateStyle: "medium",
    timeStyle: "short",
  });

  /** Large tables take seconds to save or restore. */
  const underWay = signal(/** @type {"work.save_all" | "work.restore" | ""} */ (""));
  /**
   * @param {"work.save_all" | "work.restore"} stage
   * @param {() => Promise<unknown>} work
   */
  async function showWhile(stage, work) {
    underWay.value = stage;
    await attempt(work);
    underWay.value = "";
  }

  /** One at a time, as all of them may not fit in memory. @param {Item[]} items */
  async function* readEach(items) {
    for (const { id } of items) {
      const kept = await store.read(id);
      if (kept) yield kept;
    }
  }
  const saveAll = async () =>
    download(await writeWorkFile(readEach(store.items.peek())), `tsne-work${WORK_ENDING}`);
  /** @param {Item} item */
  async function save(item) {
    for await (const kept of readEach([item])) await downloadItem(kept);
  }
  /** @param {File[]} files */
  const restore = ([file]) =>
    showWhile("work.restore", async () => store.restore(await readWorkFile(file)));

  /** @param {Item} item */
  function open(item) {
    if (item.kind === "course")
      return location.assign(siteUrl(`course.html?student=${encodeURIComponent(item.id)}`));
    lab.show("");
    lab.tell(/** @type {import("./keeper.js").Keeper} */ (keeper).open(item));
  }

  /** @param {Item} item */
  function row(item) {
    const { id, name, kind, changed } = item;
    /**
     * @param {string} action
     * @param {() => unknown} act
     */
    const tool = (action, act) =>
      html`<button type="button" aria-label="${say(`work.${action}`)}: ${name}" @click=${() => attempt(act)}>${say(`work.${action}`)}</button>`;
    /** @param {Event} event */
    const rename = (event) => store.rename(id, inputOf(event).value.trim() || name);
    return html`<li><input type="text" dir="auto" aria-label=${say("work.name_of", { name })} .value=${name} @change=${rename}>
      <span class="small soft">${say(`work.kind.${kind === "groups" ? "additions" : kind}`)} · ${dates.format(changed)}</span>
      <span class="row small">${tool("open", () => open(item))}
        ${tool("download", () => save(item))}
        ${tool("remove", () => confirm(say("work.sure", { name })) && store.remove(id))}</span></li>`;
  }

  return () => {
    const items = store.items.value;
    const stage = underWay.value;
    return html`<p class="soft">${say(items.length ? "work.intro" : "work.none")}</p>
      ${items.length ? html`<ul class="work scroll">${repeat(items, ({ id }) => id, row)}</ul>` : nothing}
      ${items.length && !isLasting.value ? html`<p class="small">${say("work.not_lasting")}</p>` : nothing}
      ${failure()}
      <div class="row">${button(say("work.save_all"), () => showWhile("work.save_all", saveAll), { disabled: !items.length })}
        ${button(say("work.restore"), () => chooseFiles(lab, restore, `${WORK_ENDING},.json`))}</div>
      ${stage ? progressBar({ stage }) : nothing}`;
  };
}
