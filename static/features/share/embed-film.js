/** For places that run nothing: a film, and a link to the run that it shows. */
import { html, nothing } from "lit-html";
import { beyondLinks, portable } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { isStill } from "../../model/settings.js";
import { mount } from "../../ui/component.js";
import { button } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { filmForm } from "../film/form.js";
import { isLocal } from "./public-url.js";
import { linkToLab } from "./snippets.js";

/**
 * @param {"gif" | "mp4"} kind
 * @returns {import("../shared/component.js").Component}
 */
export function ofFilm(kind) {
  const form = filmForm(kind);
  return (lab) => {
    const frame = lab.state.frame.peek();
    const settings = portable({ ...lab.state.shown.peek(), scenes: "", scene: 0, step: 0 });
    if (isStill(settings))
      return () =>
        html`<p>${say("embed.nothing_to_film")}</p><div>${button(say("embed.save_figure"), () => lab.show("save"), { primary: true })}</div>`;
    const hasLink = !isLocal() && !beyondLinks(frame).length;
    return () => html`<p>${say(`embed.do.${kind}`)}</p>
      ${mount(lab, form)}
      ${hasLink ? copyable(say("embed.link"), linkToLab(settings), 1) : nothing}`;
  };
}
