/** What was understood of a file, and the choices that are the user's. */

import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { RULES } from "#catalogue";
import { listed, say } from "../../locales/say.js";
import { FRESH_START } from "../../model/settings.js";
import { shortened } from "../../plot/glyphs.js";
import { PASTED } from "../../session/table-files.js";
import { button, checkbox, progressBar, select } from "../../ui/controls.js";
import { inputOf } from "../../ui/format.js";
import { closeToMap } from "../shared/actions.js";
import { doubtList, withRemedy } from "./doubts.js";
import { questions } from "./questions.js";
import { Review } from "./review.js";

export { default as styles } from "./import.css";

/** @import { Preview, PreviewColumn } from "#protocol" */
/** @import { Component } from "../shared/component.js" */

const PAGE = 60;
const DELIMITERS = { detect: "", comma: ",", semicolon: ";", tab: "\t", bar: "|", spaces: " " };
const DECIMALS = { detect: "", point: ".", comma: "," };
/** Python's names for them. The empty one is Unicode, of whichever kind the file says. */
const ENCODINGS = {
  unicode: "",
  western: "cp1252",
  central: "cp1250",
  cyrillic: "cp1251",
  arabic: "cp1256",
  korean: "cp949",
  japanese: "cp932",
  simplified: "gb18030",
  traditional: "cp950",
  mac: "mac_roman",
};
const ROLES = ["feature", "label", "ignored"];

/**
 * @param {Record<string, string>} marks
 * @returns {[string, string][]}
 */
const named = (marks) =>
  Object.entries(marks).map(([name, mark]) => [mark, say(`review.mark.${name}`)]);

/** @param {Preview} preview */
function sizeOf({ rows, features, text }) {
  const count = say("count.rows", { count: rows });
  return text ? count : `${count} × ${say("count.features", { count: features })}`;
}

/** @type {Component} */
export default function reviewDialog(lab, scope) {
  /** @type {import("@preact/signals-core").Signal<Review | null>} */
  const current = signal(null);
  const shownRows = signal(PAGE);
  const shownInDialog = () => {}; // A failure stays in `review.error`.

  scope.watch(() => {
    const source = lab.view.source.value;
    if (!source) return;
    const review = new Review(lab.engine, source);
    current.value = review;
    review.read(source.reading ?? {}).catch(shownInDialog);
    return () => review.close();
  });

  /** @param {Review} review */
  async function use(review) {
    const table = await review.take();
    const changes = lab.view.source.peek()?.reading ? {} : FRESH_START;
    /** Pasted text is in no file, so Cancel comes back to it. @param {Error} error */
    function backToPreview(error) {
      if (review.files[0].type === PASTED && !lab.view.dialog.peek()) lab.show("review");
      return Promise.reject(error);
    }
    const whole = table.model ? await lab.withVectors(table).catch(backToPreview) : table;
    closeToMap(lab);
    lab.useTable(whole, changes);
    if (table.model) lab.run(); // The user has waited once already.
  }

  /**
   * @param {Review} review
   * @param {Preview | null} preview
   */
  function reading(review, preview) {
    const options = review.reading.value;
    /**
     * @param {string} name
     * @returns {(value: unknown) => unknown}
     */
    const reread = (name) => (value) => {
      const entries = Object.entries({ ...options, [name]: value }).filter(([, v]) => v !== "");
      return review.read(Object.fromEntries(entries)).catch(shownInDialog);
    };
    const isText = preview?.delimiter !== "" || preview.lines;
    const isLines = preview?.lines ?? !!options.lines;
    const isTable = isText && !isLines;
    const mayBeLines =
      isText && (!preview?.features || !!preview.text || options.lines !== undefined);
    /** @param {string} option */
    const obeys = (option) => preview?.obeys.includes(option) ?? true;
    const sheets = preview?.sheets ?? [];
    /** @param {string} sheet */
    const openSheet = (sheet) =>
      review.read({ sheet, positions: options.positions }).catch(shownInDialog);
    return html`<div class="row wide">
      ${
        sheets.length
          ? select(
              say("review.sheet"),
              sheets.toSorted().map((name) => [name, shortened(name, 40)]),
              sheets[0],
              openSheet,
            )
          : nothing
      }
      ${isText && (!preview || options.encoding) ? select(say("review.encoding"), named(ENCODINGS), options.encoding ?? "", reread("encoding")) : nothing}
      ${mayBeLines && obeys("lines") ? checkbox(say("review.lines"), isLines, reread("lines")) : nothing}
      ${isTable && obeys("header") ? checkbox(say("review.header"), preview?.header ?? options.header ?? false, reread("header")) : nothing}
      ${isTable && obeys("delimiter") ? select(say("review.separator"), named(DELIMITERS), options.delimiter ?? "", reread("delimiter")) : nothing}
      ${isTable && !preview?.text ? select(say("review.decimal"), named(DECIMALS), options.decimal ?? "", reread("decimal")) : nothing}
      ${preview?.square || preview?.distances || options.distances ? checkbox(say("review.matrix"), preview?.distances ?? !!options.distances, reread("distances")) : nothing}
      ${preview?.distances || preview?.text ? nothing : checkbox(say("review.transpose"), preview?.transposed ?? !!options.transpose, reread("transpose"))}
    </div>`;
  }

  /**
   * @param {Review} review
   * @param {Preview} preview
   */
  function columns(review, { columns: all }) {
    /**
     * @param {number} index
     * @param {HTMLInputElement} control
     */
    const assign = (index, control) =>
      review.choose({ roles: { [all[index].name]: control.value } }).catch(() => {
        control.value = all[index].role;
      });
    // A label at the far end of a wide table is what the user most needs to see.
    const others = [...all.keys()].filter((i) => all[i].role !== "feature");
    const shown = new Set([...others.slice(0, shownRows.value), ...others.slice(-PAGE)]);
    const rows = [...all.entries()].filter(([i]) => i < shownRows.value || shown.has(i));
    /** @param {[number, PreviewColumn]} entry */
    const row = ([index, { name, role, why, missing: gaps, sample }]) => html`<tr data-role=${role}>
      <th scope="row">${shortened(name, 40)}</th>
      <td><select aria-label=${say("review.role_of", { name })} @change=${(/** @type {Event} */ event) => assign(index, inputOf(event))}>
        ${ROLES.map((choice) => html`<option value=${choice} .selected=${live(choice === role)}>${say(`review.role.${choice}`)}</option>`)}</select></td>
      <td>${sample.map((cell) => shortened(cell, 40) || "–").join("  ·  ")}
        ${why || gaps ? html`<p class="soft">${[why && say(why), gaps ? say("inspect.missing", { count: gaps }) : ""].filter(Boolean).join("; ")}</p>` : nothing}</td></tr>`;
    return html`<div class="scroll" tabindex="0" role="group" aria-label=${say("overview.columns")}><table>
      <thead><tr><th>${say("review.column")}</th><th>${say("review.role")}</th><th>${say("review.sample")}</th></tr></thead>
      <tbody>${rows.map(row)}</tbody></table>
      ${
        rows.length < all.length
          ? button(say("review.more", { count: all.length - rows.length }), () => {
              shownRows.value *= 4;
            })
          : nothing
      }</div>`;
  }

  /**
   * What is done to the values, and the controls that change it.
   * @param {Review} review
   * @param {Preview | null} preview
   */
  function preparation(review, preview) {
    if (preview?.distances) return nothing;
    const sentences = html`<p>${preview?.preparation.map((sentence) => say(sentence)).join(" ")}</p>`;
    if (preview?.text) return html`<div class="small preparation">${sentences}</div>`;
    /** @param {string} choice */
    function prepare(choice) {
      review.prepare.value = choice;
      review.read(review.reading.peek()).catch(shownInDialog);
    }
    const ways = select(
      say("setting.prepare"),
      (RULES.prepare.choices ?? []).map((name) => [name, say(`review.prepare.${name}`)]),
      review.prepare.value,
      prepare,
    );
    const { cells = 0, rows = 0 } = preview?.missing ?? {};
    const gaps = select(
      say("review.missing", { count: cells, rows: say("count.rows", { count: rows }) }),
      ["auto", "drop", "fill"].map((name) => [name, say(`review.gaps.${name}`)]),
      review.missing.value,
      (choice) => {
        review.missing.value = choice;
      },
    );
    return html`<div class="small preparation">${sentences}
      <div class="row wide">${ways}${cells ? gaps : nothing}</div></div>`;
  }

  return () => {
    const review = current.value;
    if (!review) return nothing;
    const preview = review.preview.value;
    const progress = review.progress.value;
    const error = review.error.value;
    const isReady = preview?.features && !progress;
    const notes = preview?.notes.map((note) => html`<li>${say(note)}</li>`);
    return html`<p><b>${listed(review.files.map(({ name }) => shortened(name, 80)))}</b>${preview ? `: ${sizeOf(preview)}` : nothing}</p>
      ${error ? html`<p class="message error" role="alert">${error}</p>` : nothing}
      ${preview ? questions(preview, (choices) => review.choose(choices).catch(shownInDialog)) : nothing}
      ${doubtList(preview?.doubts ?? [], (remedy) => review.read(withRemedy(review.source, remedy).reading ?? {}).catch(shownInDialog))}
      ${preview || review.prepare.value !== "auto" ? preparation(review, preview) : nothing}
      ${notes?.length ? html`<ul class="small notes">${notes}</ul>` : nothing}
      ${preview || error ? reading(review, preview) : nothing}
      ${preview ? columns(review, preview) : nothing}
      <div class="row">
        ${button(say("review.use"), () => use(review).catch(shownInDialog), { primary: true, disabled: !isReady })}
        ${
          progress
            ? progressBar(
                progress,
                button(say("button.cancel"), () => lab.show("")),
              )
            : html`<span class="small soft">${preview?.positions ? say("review.note_elsewhere") : say("review.note")}</span>`
        }
      </div>`;
  };
}
