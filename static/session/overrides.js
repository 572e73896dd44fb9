/** Settings that the page changes for the user last only as long as their reason does. */
import { applyChanges, changedNames, comparedName, DATA_NAMES, differ } from "../model/settings.js";

/** @import { Settings } from "../model/settings.js" */
/** @import { Loan } from "./state.js" */
/** @typedef {{ settings: Settings, loans: Loan[] }} Account */

/** @param {Account} account @param {Record<string, unknown>} values @param {Loan["until"]} until @returns {Account} */
export function lend({ settings, loans }, values, until) {
  const chosen = changedNames(settings);
  const added = Object.entries(values).map(([name, lent]) => {
    const earlier = loans.find((loan) => loan.name === name);
    const before = earlier ? earlier.before : chosen.includes(name) ? settings[name] : null;
    return { name, lent, before, until };
  });
  return {
    settings: { ...settings, ...values },
    loans: [...loans.filter(({ name }) => !(name in values)), ...added],
  };
}

/** Applies changes, and puts back what is due. A setting that the user changes is theirs again. @param {Account} account @param {Record<string, unknown>} changes @param {boolean} isNewTable @returns {Account} */
export function changeAccount({ settings, loans }, changes, isNewTable) {
  const plain = applyChanges(settings, changes).settings;
  const ends = {
    data: isNewTable || differ(settings, plain, DATA_NAMES),
    compare: comparedName(settings) !== comparedName(plain),
  };
  const open = loans.filter(({ name, lent }) => !(name in changes) && settings[name] === lent);
  const values = open.map(({ name, lent, before, until }) => [name, ends[until] ? before : lent]);
  return {
    settings: applyChanges(plain, Object.fromEntries(values)).settings,
    loans: open.filter(({ until }) => !ends[until]),
  };
}
