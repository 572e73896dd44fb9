/**
 * The sets that show how t-SNE misleads, each with the settings at which it does.
 * @type {Record<string, import("../../model/settings.js").Changes>}
 */
export const PITFALLS = {
  unequal: {},
  three_clusters: {},
  noise: { perplexity: 2 },
  subgroups: {},
  linked_rings: {},
  swiss_roll: {},
};
