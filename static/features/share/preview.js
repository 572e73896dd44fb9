/** An embed as a phone will show it. */
import { html } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { say } from "../../locales/say.js";
import { answer } from "../host/frame-host.js";

/**
 * With a script, the embed is as tall as its content and takes on the style round it. The dialog
 * then plays the part of the page.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 * @param {import("./embed-in-page.js").Plan} plan
 */
export function phonePreview(lab, scope, { hasScript }) {
  scope.listen(window, "message", ({ source, data }) => {
    const frame = lab.root?.querySelector(".phone iframe");
    const isPreview = frame instanceof HTMLIFrameElement && frame.contentWindow === source;
    if (isPreview && hasScript.peek()) answer(frame, data);
  });
  /**
   * @param {string | undefined} address
   * @param {number} height
   * @param {unknown} [meanwhile] while there is no address
   */
  return (address, height, meanwhile) => {
    const frame = html`<iframe title=${say("embed.preview")} src=${address} height=${height}></iframe>`;
    return html`<section class="phone"><h3>${say("embed.preview")}</h3>
      ${address ? keyed(`${hasScript.value} ${address}`, frame) : meanwhile}</section>`;
  };
}
