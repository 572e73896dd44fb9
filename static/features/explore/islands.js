/** Finds a map's islands, and names each by what marks it. */
import { html, nothing } from "lit-html";
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { unusedName } from "../../model/groups.js";
import { cellText, hasProse } from "../../model/labels.js";
import { shortened } from "../../plot/glyphs.js";
import { button } from "../../ui/controls.js";
import { keptNote } from "../kept-work/kept-note.js";
import { askOnDemand } from "../shared/ask-engine.js";
import { featureName, hasTellingNames, textsToRead } from "./naming.js";

/** @import { Lab } from "../../session/lab.js" */
/** @typedef {{ rows: Int32Array, central: number[], words: { word: string, shares: number[] }[], features: { index: number, effect: number }[] }} Island */

/** A label names an island if this much of the island has it. */
const MOSTLY = 0.5;

/**
 * @param {Lab} lab
 * @param {Island} island
 */
function nameOf({ state }, { central, words, features }) {
  const data = state.data.peek();
  const column = state.showLabels.peek() && state.namingColumn.peek();
  const byFeatures = features
    .map(
      ({ index, effect }) => `${shortened(featureName(data, index), 16)}${effect > 0 ? "↑" : "↓"}`,
    )
    .join(" ");
  const isProse = column && hasProse(column);
  const byWords = words
    .filter(({ shares }) => isProse || shares[0] > MOSTLY)
    .map(({ word }) => word)
    .join(" ");
  if (isProse && byWords) return byWords;
  if (byFeatures && hasTellingNames(data)) return byFeatures;
  const isNamed = column && (DATA_SETS[state.shown.peek().data]?.credit ?? true);
  const byRows = isNamed
    ? [...new Set(central.map((row) => shortened(cellText(column, row), 16)))].join(", ")
    : "";
  return (isNamed && byWords) || byRows || byFeatures || say("groups.island");
}

/** @type {import("../shared/component.js").Component} */
export function islandFinder(lab, scope) {
  const { state } = lab;
  const ask = askOnDemand(lab, scope, "islands");

  /** The groups that the user named or renamed stay. @param {{ islands: Island[] }} answer */
  function name({ islands }) {
    const own = state.groups.peek().filter(({ isFound }) => !isFound);
    const names = own.map((group) => group.name);
    const found = islands.map((island) => {
      names.push(unusedName(nameOf(lab, island), names));
      return { name: names[names.length - 1], rows: island.rows, isFound: true };
    });
    lab.setGroups([...found, ...own]);
    lab.set({ color: state.groupColumn.peek()?.name ?? "" });
  }

  function find() {
    lab.pause();
    ask({ texts: textsToRead(lab) }, name);
  }

  return () => {
    const hasGroups = state.groups.value.length > 0;
    return html`<div class="row small">${button(say("groups.find"), find, { disabled: !state.frame.value?.step || state.isPlaybackOnly.value })}
        ${hasGroups ? button(say("groups.remove_all"), () => confirm(say("groups.sure")) && lab.setGroups([])) : nothing}</div>
      ${hasGroups ? html`<p class="small soft">${say("groups.caveat")}</p>${keptNote(lab, "groups")}` : nothing}`;
  };
}
