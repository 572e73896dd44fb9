/** A link to this run. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { beyondLinks, linkEntries, portable, toFragment } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { checkbox } from "../../ui/controls.js";
import { copyable } from "../../ui/copyable.js";
import { linkCaveats } from "./link-caveats.js";
import { publicUrl } from "./public-url.js";

/** @import { Component } from "../shared/component.js" */

/** @type {Component} */
export default function share(lab) {
  const { state } = lab;
  const atStep = signal(false);
  lab.pause();
  return () => {
    const step = state.frame.value?.step ?? 0;
    const settings = portable({
      ...state.shown.value,
      scenes: "",
      scene: 0,
      step: atStep.value ? step : 0,
    });
    const address = publicUrl("index.html") + toFragment(linkEntries(settings));
    return html`${copyable(say("share.link"), address, 3)}
      ${
        step
          ? checkbox(say("share.at_step", { step }), atStep.value, (isOn) => {
              atStep.value = isOn;
            })
          : nothing
      }
      ${beyondLinks(state.frame.value).length ? nothing : html`<p class="soft">${say("share.same")}</p>`}
      ${linkCaveats(lab)}`;
  };
}
