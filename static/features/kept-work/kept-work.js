/** Keeps the user's table, code, scenes, drawing and groups in the browser. docs/formats.md has the layout. */

import { batch, untracked } from "@preact/signals-core";
import { packScenes, unpackScenes } from "../../formats/scene-file.js";
import { say } from "../../locales/say.js";
import { scenesOf } from "../present/scenes.js";
import { WorkStore } from "./work-store.js";

/** @import { Lab, Work } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */
/** @typedef {{ now(): any, isEmpty(value: any): boolean, pack?(value: any): unknown, restore(kept: any): void }} Kind */

const VERSION = 1;
/** @type {unknown[]} */
const NO_SCENES = [];

/**
 * @param {Lab} lab
 * @returns {Record<Work, Kind>}
 */
function kindsOf(lab) {
  const { state, view } = lab;
  const scenes = scenesOf(lab);
  return {
    table: {
      now: () => state.table.value,
      isEmpty: (table) => !table,
      restore: (table) => lab.holdTable(state.table.peek() ?? table),
    },
    code: {
      now: () => view.typedCode.value,
      isEmpty: (code) => !Object.keys(code).length,
      restore(code) {
        view.typedCode.value = { ...code, ...view.typedCode.peek() };
      },
    },
    scenes: {
      now: () => (scenes.isOwn.value ? scenes.list.value : NO_SCENES),
      isEmpty: (list) => !list.length,
      pack: packScenes,
      restore: (file) =>
        scenes.restore(file.scenes.length ? unpackScenes(file, say("scenes.the_file")) : []),
    },
    groups: {
      now: () => view.groups.value,
      isEmpty: (byData) => !Object.keys(byData).length,
      restore(byData) {
        view.groups.value = { ...byData, ...view.groups.peek() };
      },
    },
    drawing: {
      now: () => view.drawing.value,
      isEmpty: (dots) => !dots.length,
      restore(dots) {
        if (!view.drawing.peek().length) view.drawing.value = dots;
      },
    },
  };
}

/**
 * Brings back what was kept, and keeps each change from then on.
 * @param {Lab} lab
 * @param {Scope} scope
 */
export async function keepWork(lab, scope) {
  const kinds = /** @type {[Work, Kind][]} */ (Object.entries(kindsOf(lab)));
  /**
   * Work that is on the store as it stands, or that the user doesn't want there.
   * @type {Map<Work, unknown>}
   */
  const settled = new Map(kinds.map(([work, kind]) => [work, kind.now()]));
  scope.listen(window, "beforeunload", (event) => {
    const isAtRisk = kinds.some(
      ([work, kind]) =>
        !kind.isEmpty(kind.now()) &&
        settled.get(work) !== kind.now() &&
        (work !== "scenes" || scenesOf(lab).isUnsaved),
    );
    if (isAtRisk) event.preventDefault();
  });

  const store = new WorkStore();
  let found;
  try {
    found = await Promise.all(kinds.map(([work]) => store.take(work)));
  } catch {
    return; // Storage isn't allowed here, and the page says that nothing is kept.
  }

  /**
   * @param {Work} work
   * @param {boolean} isKept
   */
  function mark(work, isKept) {
    const others = lab.keeper.peek()?.kept.filter((kept) => kept !== work) ?? [];
    lab.keeper.value = { kept: isKept ? [...others, work] : others, forget };
  }
  /** @param {Work} work */
  async function forget(work) {
    await store.clear(work);
    if (work === "table" && lab.state.frame.peek()?.own !== lab.state.table.peek())
      lab.holdTable(null);
    mark(work, false);
  }

  kinds.forEach(([work, kind], i) => {
    const isUntouched = settled.get(work) === kind.now();
    try {
      if (found[i]?.version === VERSION) batch(() => kind.restore(found[i].value));
    } catch (error) {
      lab.notify(/** @type {Error} */ (error).message, true); // It stays on the store.
    }
    if (isUntouched) settled.set(work, kind.now());
    mark(work, isUntouched && !kind.isEmpty(kind.now()));

    // One write at a time, and always of the latest, so that typing never queues them.
    let isWriting = false;
    async function write() {
      isWriting = true;
      try {
        for (let value = kind.now(); value !== settled.get(work); value = kind.now()) {
          if (value)
            await store.put(work, { version: VERSION, value: kind.pack?.(value) ?? value });
          settled.set(work, value);
          mark(work, !kind.isEmpty(value));
        }
      } catch {
        mark(work, false); // The disk is full, or the browser has withdrawn its leave.
      }
      isWriting = false;
    }
    scope.watch(() => {
      if (kind.now() !== settled.get(work) && !isWriting) untracked(write);
    });
  });
}
