// The build writes this module, from tsnelab.methods.tsne.blackboard, which also answers a drag.
import type { Board } from "#protocol";

export const FIRST_BOARD: Board;
