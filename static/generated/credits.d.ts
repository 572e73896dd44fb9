// The build writes this module from tsnelab.datasets.
/** Whose each real set is, by its name. */
export const CREDITS: Record<string, string>;
