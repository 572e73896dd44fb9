/**
 * Whether a condition that a method declares holds: each of its settings has a listed value.
 * @param {import("#catalogue").Condition | undefined} condition
 * @param {Record<string, unknown>} settings
 */
export const holds = (condition, settings) =>
  !!condition &&
  Object.entries(condition).every(([name, values]) => values.includes(settings[name]));
