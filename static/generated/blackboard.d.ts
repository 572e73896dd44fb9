// The build writes this module, from tsnelab.methods.tsne.blackboard, which also answers a drag.
import type { Board } from "#protocol";

/** The first, and the same points after each of their first moves. */
export const BOARDS: Board[];
