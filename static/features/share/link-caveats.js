import { html, nothing } from "lit-html";
import { beyondLinks } from "../../formats/link.js";
import { listed, say } from "../../locales/say.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { fileOf } from "../scenes/editing.js";
import { scenesOf } from "../scenes/scenes.js";
import { isLocal } from "./public-url.js";

/** @import { Lab } from "../../session/lab.js" */

export const localCaveat = () =>
  isLocal() ? html`<p class="small soft">${say("share.local")}</p>` : nothing;

/**
 * Says when a link would not give this map, or would not work for others.
 * @param {Lab} lab
 */
export function linkCaveats(lab, isDataOnline = false) {
  const reasons = beyondLinks(lab.state.frame.value, isDataOnline);
  function saveScene() {
    try {
      download(fileOf([scenesOf(lab).capture()]), "tsne-scene.json");
    } catch (error) {
      lab.show("");
      lab.notify(/** @type {Error} */ (error).message, true);
    }
  }
  return html`${
    reasons.length
      ? html`<div class="attention row"><p>${say("share.beyond", { reasons: listed(reasons) })}</p>
      ${button(say("share.scene_file"), saveScene)}</div>`
      : nothing
  }
    ${lab.state.groups.value.length + lab.state.sentences.value.length ? html`<p class="attention">${say("share.no_groups")}</p>` : nothing}
    ${localCaveat()}`;
}
