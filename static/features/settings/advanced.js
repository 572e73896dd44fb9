/** Every setting of the method. */
import { computed } from "@preact/signals-core";
import { html } from "lit-html";
import { RULES } from "#catalogue";
import { PANELS } from "#panels";
import { say } from "../../locales/say.js";
import { comparedName, mapPlans } from "../../model/settings.js";
import { button, select } from "../../ui/controls.js";
import { choiceName, settingName } from "../shared/wording.js";
import { settingControl } from "./setting-control.js";

/** @import { SettingName } from "#settings" */
/** @import { Component } from "../shared/component.js" */

/**
 * The settings in each group, of all these methods together.
 * @param {string[]} methods
 */
function groupsOf(methods) {
  /** @type {Record<string, SettingName[]>} */
  const groups = {};
  for (const [title, names] of methods.flatMap((method) => Object.entries(PANELS[method].advanced)))
    groups[title] = [...new Set([...(groups[title] ?? []), ...names])];
  return groups;
}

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

  /** @param {SettingName} name */
  function control(name) {
    const label = settingName(name);
    const value = state.settings.value[name];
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

  const algorithms = () => mapPlans(state.settings.value).map(({ algorithm }) => algorithm);
  const restore = () =>
    lab.set(
      Object.fromEntries(
        Object.values(groupsOf(Object.keys(PANELS)))
          .flat()
          .map((name) => [name, null]),
      ),
    );
  return () => html`<div class="form">${settingControl(lab, "algorithm")}</div><p class="soft">${say("advanced.method", { method: method.value ? choiceName(method.value) : "–" })}</p>
    ${Object.entries(groupsOf(algorithms())).map(([title, names]) => html`<fieldset class="form"><legend>${say(`advanced.group.${title}`)}</legend>${names.map(control)}</fieldset>`)}
    <div class="row">${button(say("advanced.defaults"), restore)}</div>`;
}
