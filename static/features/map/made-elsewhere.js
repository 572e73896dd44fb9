/** What the views say of a map that came with its table. */
import { nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { ELSEWHERE, hasImported, MAKERS } from "../../model/settings.js";
import { toggle } from "../../ui/controls.js";
import { choiceName } from "../shared/wording.js";

/** @import { Lab } from "../../session/lab.js" */

const BESIDE = `algorithm:${ELSEWHERE},${MAKERS[0]}`;

/** Why the table's own map can't be judged, if it can't. @param {Lab} lab */
export const whyNotJudged = (lab) =>
  lab.state.frame.value?.own?.doubts?.find(({ message }) => message.code === "positions.alone")
    ?.message;

/** Puts a map of our own beside the table's, or takes it away. @param {Lab} lab */
export function besideToggle(lab) {
  if (!lab.state.own.value?.positions || !lab.has("engine") || whyNotJudged(lab)) return nothing;
  /** @param {boolean} isOn */
  const set = (isOn) => lab.setAndRun({ algorithm: ELSEWHERE, compare: isOn ? BESIDE : "" });
  const text = hasImported(lab.state.settings.value)
    ? say("compare.beside_elsewhere", { method: choiceName(MAKERS[0]) })
    : say("compare.beside_files_own");
  return toggle(text, lab.state.settings.value.compare === BESIDE, set);
}
