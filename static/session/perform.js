/** Does one action, and gives what its result makes of the state. */

import { say } from "../locales/say.js";
import { PLAIN } from "../model/recipe.js";
import { useTable } from "./intents.js";
import * as outcomes from "./outcomes.js";
import { suitedToTable } from "./overrides.js";
import { openRecording, rewound } from "./playback/recording.js";
import { request } from "./state.js";

/** @import { Watch } from "../engine/client.js" */
/** @import { State } from "./state.js" */
/** @import { Action } from "./next-action.js" */
/** @import { PythonLease } from "./live/python-lease.js" */
/** @typedef {(state: State) => State} Outcome */
/** @typedef {Extract<Action, { files: unknown } | { opening: unknown } | { from: unknown }>} Work */

/**
 * Only work that `isOvertaken` can judge may take time. The rest has its outcome at once, so that
 * no request can come between its choice and its effect.
 * @param {Action} action
 * @param {PythonLease} python
 * @param {Watch} watch
 * @param {import("./lab.js").Lab["withVectors"]} withVectors
 * @returns {Outcome | Promise<Outcome>}
 */
export function perform(action, python, watch, withVectors) {
  switch (action.type) {
    case "boot":
      python.proxyFor(action.recipe);
      return (state) => state;
    case "replay":
      return (state) => outcomes.replayed(state, action.steps);
    case "finish":
      return (state) => request(state, { playing: false });
    case "rewind":
      return rewound;
    case "park":
      return outcomes.parked;
    case "refuse":
      throw new Error(say("recording.only"));
    default:
      return work(action, python, watch, withVectors);
  }
}

/**
 * @param {Work} action
 * @param {PythonLease} python
 * @param {Watch} watch
 * @param {import("./lab.js").Lab["withVectors"]} withVectors
 * @returns {Promise<Outcome>}
 */
async function work(action, python, watch, withVectors) {
  /** @param {import("../model/recipe.js").OwnData} table */
  const whole = (table) => (table.model ? withVectors(table, watch.signal) : table);
  switch (action.type) {
    case "read": {
      const { readTable } = await import("./read-table.js");
      const own = await readTable(python.proxyFor(PLAIN).engine, action.files, watch).then(whole);
      return (state) => useTable(state, own);
    }
    case "fetch": {
      const { fetchTable } = await import("./read-table.js");
      const own = await fetchTable(
        python.proxyFor(PLAIN).engine,
        action.recipe.settings,
        watch,
      ).then(whole);
      return (state) => request(state, { own, ...suitedToTable({ ...state.desired, own }) });
    }
    case "openRecording":
      return openRecording(action, watch.signal);
    case "open": {
      const frame = await python.proxyFor(action.recipe).open(action.recipe, watch);
      return (state) => outcomes.opened(state, action.recipe, [frame]);
    }
    case "change": {
      const frame = await python.proxyFor(action.recipe).change(action.from, action.recipe, watch);
      return (state) => outcomes.changed(state, action.recipe, frame);
    }
    case "place": {
      const frame = await python.proxyFor(action.from).place(action.from, action.maps, watch);
      return (state) => outcomes.placed(state, action.maps, frame);
    }
    case "advance": {
      const { from, steps, isJump } = action;
      const frames = await python.proxyFor(from).advance(from, steps, isJump, watch);
      return (state) => outcomes.advanced(state, from, frames);
    }
    case "describe": {
      const data = await python.proxyFor(PLAIN).describe(action.from, watch);
      return (state) => outcomes.described(state, data);
    }
    case "query": {
      const { frame, map, name, asked, answer } = action.query;
      answer(await python.proxyFor(frame).view(frame, map, name, asked, watch));
      return (state) => state;
    }
  }
}
