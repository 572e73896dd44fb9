/** The keyboard. One table drives both the keys and their list under "?", where `name` finds each one's text. */

import { signal } from "@preact/signals-core";
import { METHODS, RULES } from "#catalogue";
import { entriesOf } from "../../model/settings.js";
import { HOME_CAMERA, orbited, zoomed } from "../../plot/camera.js";
import { togglePresenting } from "../present/full-screen.js";
import { turnPage } from "../present/turn-page.js";
import { newSeed, nextPoint, nudgeReach, runOrPause, setForAllMaps } from "../shared/actions.js";
import { perLab } from "../shared/per-lab.js";

/** @import { Lab } from "../../session/lab.js" */
/** @typedef {{ keys: string[], name: string, needs?: string, act(lab: Lab, which: number): unknown }} Shortcut
 * `needs` is a control, as an embed keeps to those that its author chose. `act` gives false to pass the key on. */

/** They are off for those whose speech or switch input would set them off. */
export const letterKeysOf = perLab(() => signal(true));

/** @param {number} which the second key of a pair goes forward */
const direction = (which) => (which % 2 ? 1 : -1);

const NUMBERED_PANELS = [
  "inspect",
  "springs",
  "matrices",
  "timeline",
  "compare",
  "break",
  "trust",
  "cells",
  "python",
];

/** Turns a method into the variant that it declares, or back. @param {Lab} lab */
function swapVariant(lab) {
  const settings = lab.state.settings.peek();
  for (const { wording } of Object.values(METHODS))
    for (const [name, [value]] of entriesOf(wording.variant?.when ?? {}))
      setForAllMaps(lab, name, settings[name] === value ? RULES[name].default : value);
}

/** @type {Shortcut[]} */
export const SHORTCUTS = [
  { keys: ["Space"], name: "run", needs: "run", act: (lab) => runOrPause(lab) },
  {
    keys: ["←", "→"],
    name: "step",
    needs: "run",
    act: (lab, which) => (which ? lab.step(1) : lab.seek((lab.state.frame.peek()?.step ?? 0) - 1)),
  },
  { keys: ["R"], name: "reset", needs: "run", act: (lab) => lab.reset() },
  { keys: ["N"], name: "seed", needs: "data", act: (lab) => newSeed(lab) },
  {
    keys: ["[", "]"],
    name: "perplexity",
    needs: "perplexity",
    act: (lab, which) => nudgeReach(lab, direction(which)),
  },
  {
    keys: [",", "."],
    name: "point",
    act: (lab, which) => nextPoint(lab, direction(which)),
  },
  {
    keys: ["L"],
    name: "labels",
    act: (lab) => lab.set({ labels: !lab.state.showLabels.peek() }),
  },
  {
    keys: ["-", "+", "0"],
    name: "zoom",
    act({ view: { camera } }, which) {
      camera.value = which === 2 ? HOME_CAMERA : zoomed(camera.peek(), 1.5 ** direction(which));
    },
  },
  {
    keys: ["A", "D", "W", "S"],
    name: "pan",
    act({ view: { camera }, state: { shown } }, which) {
      const [across, down] = which < 2 ? [direction(which), 0] : [0, direction(which)];
      const from = camera.peek();
      camera.value =
        shown.peek().dims === 3
          ? orbited(from, across / 8, down / 8)
          : { ...from, x: from.x - across / 10, y: from.y - down / 10 };
    },
  },
  { keys: ["K"], name: "variant", needs: "tools", act: swapVariant },
  {
    keys: [..."123456789"],
    name: "views",
    needs: "tools",
    act(lab, which) {
      const panel = NUMBERED_PANELS[which];
      lab.set({ panel: panel === lab.state.settings.peek().panel ? "" : panel });
    },
  },
  {
    keys: ["O"],
    name: "one_step",
    needs: "tools",
    act: (lab) => lab.set({ panel: lab.state.settings.peek().panel === "step" ? "" : "step" }),
  },
  {
    keys: ["G", "C", "X"],
    name: "dialogs",
    needs: "tools",
    act: (lab, which) => lab.show(["gallery", "scenes", "save"][which]),
  },
  {
    keys: ["PgUp", "PgDn"],
    name: "scene",
    act: (lab, which) => turnPage(lab, direction(which)),
  },
  {
    keys: ["F"],
    name: "present",
    act: (lab) => togglePresenting(lab),
  },
  {
    keys: ["Esc"],
    name: "escape",
    act({ view: { presenting, pinned, hovered, selection } }) {
      if (!presenting.peek() && pinned.peek() < 0 && hovered.peek() < 0 && !selection.peek().size)
        return false;
      presenting.value = false;
      pinned.value = hovered.value = -1;
      selection.value = new Set();
    },
  },
  { keys: ["?"], name: "list", act: (lab) => lab.show("shortcuts") },
];

/** These leave a map alone while a view stands in for it. */
const OF_THE_MAP = [
  "run",
  "step",
  "reset",
  "seed",
  "perplexity",
  "point",
  "zoom",
  "pan",
  "variant",
];

/** @type {Record<string, string>} */
const KEY_NAMES = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  "=": "+",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
};

/**
 * Whether the focused control has its own use for a key.
 * @param {HTMLElement} target
 * @param {string} key
 * @param {boolean} wasPointedAt
 */
function belongsTo(target, key, wasPointedAt) {
  if (target.isContentEditable || target.matches("textarea, dialog, dialog *")) return true;
  if (key.startsWith("Pg")) return false; // The clicker works whatever was touched last.
  // Space presses a button that Tab has reached. One that was clicked is done with.
  if (key === "Space" && wasPointedAt && target.matches("button, summary, select, [type=checkbox]"))
    return false;
  if (target.matches("select")) return true;
  if (target.matches("input[type=range]")) return key === "←" || key === "→";
  return target.matches("button, summary, [type=checkbox]")
    ? key === "Space"
    : target.matches("input");
}

/**
 * @param {Lab} lab
 * @param {KeyboardEvent} event
 * @param {boolean} wasPointedAt whether a pointer, not Tab, last moved the focus
 */
function onKey(lab, event, wasPointedAt) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const key =
    KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const { controls } = lab.state.settings.peek();
  const isAllowed = letterKeysOf(lab).peek() || event.key.length > 1 || key === "Space";
  const shortcut =
    isAllowed &&
    SHORTCUTS.find(
      ({ keys, needs }) =>
        keys.includes(key) && (!needs || controls.some((name) => name === needs)),
    );
  const [target] = event.composedPath();
  const standIn = lab.view.standIn.peek();
  // A dialog has the keys even when the control that had its focus is gone.
  const isTaken = target instanceof HTMLElement && belongsTo(target, key, wasPointedAt);
  if (isTaken || lab.view.dialog.peek()) {
    // A slide deck sees only the element, and would take typing for its own shortcuts.
    event.stopPropagation();
  } else if (standIn && shortcut && OF_THE_MAP.includes(shortcut.name)) {
    if (shortcut.name === "run" || shortcut.name === "step") standIn.walk(key === "←" ? -1 : 1);
    event.preventDefault();
    event.stopPropagation();
  } else if (shortcut && shortcut.act(lab, shortcut.keys.indexOf(key)) !== false) {
    event.preventDefault();
    event.stopPropagation();
  } else if (key.startsWith("Pg") && target instanceof Element && target.matches("input, select")) {
    event.preventDefault(); // A slider would jump, though a page was meant to turn.
  }
}

/**
 * @param {Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 * @param {EventTarget} territory
 */
export function acceptKeys(lab, scope, territory) {
  let wasPointedAt = false;
  let isSpaceTaken = false;
  scope.listen(territory, "pointerdown", () => {
    wasPointedAt = true;
  });
  scope.listen(territory, "keydown", (event) => {
    if (event.key === "Tab") wasPointedAt = false;
    onKey(lab, event, wasPointedAt);
    isSpaceTaken = event.key === " " && event.defaultPrevented;
  });
  // Firefox presses a button when Space comes up.
  scope.listen(territory, "keyup", (event) => isSpaceTaken && event.preventDefault());
}
