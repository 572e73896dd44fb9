// The build writes this module, from tsnelab.methods.tsne.blackboard, which also answers a drag.
type Rows = number[][];
export type Try = Record<"sigma" | "low" | "high" | "entropy" | "perplexity", number[]>;
export type Board = Record<
  | "data"
  | "map"
  | "distance"
  | "bell"
  | "conditional"
  | "p"
  | "mapDistance"
  | "w"
  | "q"
  | "spring"
  | "force"
  | "moved",
  Rows
> &
  Record<"sigma" | "klRows", number[]> &
  Record<"perplexity" | "rate" | "z" | "kl" | "klAfter", number> & {
    pairForce: Rows[];
    tries: Try[];
  };
export const FIRST_BOARD: Board;
