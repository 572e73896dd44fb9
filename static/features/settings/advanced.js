/** Every setting of the method. */
import { computed } from "@preact/signals-core";
import { html } from "lit-html";
import { RULES } from "#catalogue";
import { say } from "../../locales/say.js";
import { uses } from "../../model/methods.js";
import { comparedName } from "../../model/settings.js";
import { button, select, settingControl } from "../../ui/controls.js";
import { choiceName, settingName } from "../shared/wording.js";

/** @import { Component } from "../../ui/component.js" */

const GROUPS = {
  distances: ["metric", "pca", "more_perplexities", "intrinsic", "intrinsic_target"],
  map: ["dims", "kernel", "tail", "kernel_spread", "init", "start_spread", "seed"],
  descent: [
    "method",
    "theta",
    "steps",
    "learning_rate",
    "warm_up",
    "momentum",
    "exaggeration",
    "exaggeration_steps",
    "held_exaggeration",
    "n_epochs",
    "first_rate",
    "negative_sample_rate",
    "repulsion_strength",
  ],
};

/** @type {Component} */
export default function advanced(lab) {
  const { state } = lab;
  const method = computed(() => state.frame.value?.used[state.activeMap.value]?.method);

  /** @param {string} init */
  function chooseStart(init) {
    const frame = state.frame.peek();
    const given = frame && {
      values: frame.maps[state.activeMap.peek()].positions,
      dims: frame.settings.dims,
    };
    lab.set({ init }, init === "given" ? { given } : {});
  }

  /** @param {string} name */
  function control(name) {
    const [label, value] = [settingName(name), state.settings.value[name]];
    if (name === "dims")
      return select(
        label,
        [
          [2, say("advanced.flat")],
          [3, say("advanced.solid")],
        ],
        value,
        (dims) => lab.set({ dims }),
      );
    if (name === "init" && comparedName(state.settings.value) !== name)
      return select(
        label,
        (RULES.init.choices ?? []).map((choice) => [choice, choiceName(choice)]),
        value,
        chooseStart,
      );
    return settingControl(lab, name);
  }

  const restore = () =>
    lab.set(
      Object.fromEntries(
        Object.values(GROUPS)
          .flat()
          .map((name) => [name, null]),
      ),
    );
  return () => html`<div class="form">${settingControl(lab, "algorithm")}</div><p class="soft">${say("advanced.method", { method: method.value ? choiceName(method.value) : "–" })}</p>
    ${Object.entries(GROUPS).map(([title, names]) => html`<fieldset class="form"><legend>${say(`advanced.group.${title}`)}</legend>${names.filter((name) => uses(state.settings.value, name)).map(control)}</fieldset>`)}
    <div class="row">${button(say("advanced.defaults"), restore)}</div>`;
}
