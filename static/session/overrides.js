/** Temporary overrides: settings that the page changes for the user last only as long as their reason. */
import { textsOf } from "../model/labels.js";
import { reachOf } from "../model/methods.js";
import {
  applyChanges,
  changedNames,
  comparedName,
  DATA_NAMES,
  differ,
  entriesOf,
} from "../model/settings.js";

/** @import { Changes, Settings } from "../model/settings.js" */
/** @import { Desired, Override } from "./state.js" */
/** @typedef {Pick<Desired, "settings" | "overrides">} OverriddenSettings */

/**
 * @param {OverriddenSettings} current
 * @param {Partial<Settings>} values
 * @param {Override["until"]} until
 * @returns {OverriddenSettings}
 */
export function withOverrides({ settings, overrides }, values, until) {
  const chosen = changedNames(settings);
  const added = entriesOf(values).map(([name, value]) => {
    const earlier = overrides.find((override) => override.name === name);
    const own = chosen.includes(name) ? settings[name] : null;
    return { name, value, before: earlier ? earlier.before : own, until };
  });
  return {
    settings: { ...settings, ...values },
    overrides: [...overrides.filter(({ name }) => !(name in values)), ...added],
  };
}

/**
 * Among few texts or photos, the usual number of neighbours would be nearly all of them.
 * @param {Desired} desired
 * @returns {OverriddenSettings}
 */
export function suitedToTable({ own, settings, overrides }) {
  const name = reachOf(settings);
  const suited = own && (own.model || textsOf(own)) ? Math.ceil(own.points / 5) : Infinity;
  return suited < settings[name] && !changedNames(settings).includes(name)
    ? withOverrides({ settings, overrides }, { [name]: Math.max(2, suited) }, "data")
    : { settings, overrides };
}

/**
 * Applies changes, and ends the overrides that are due. A setting that the user changes is theirs again.
 * @param {OverriddenSettings} current
 * @param {Changes} changes
 * @param {boolean} isNewTable
 * @returns {OverriddenSettings}
 */
export function changeSettings({ settings, overrides }, changes, isNewTable) {
  const changed = applyChanges(settings, changes).settings;
  const ends = {
    data: isNewTable || differ(settings, changed, DATA_NAMES),
    compare: comparedName(settings) !== comparedName(changed),
  };
  const active = overrides.filter(
    ({ name, value }) => !(name in changes) && settings[name] === value,
  );
  const values = active.map(({ name, value, before, until }) => [
    name,
    ends[until] ? before : value,
  ]);
  return {
    settings: applyChanges(changed, Object.fromEntries(values)).settings,
    overrides: active.filter(({ until }) => !ends[until]),
  };
}
