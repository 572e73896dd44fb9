// The build writes this module from each method's `Panels`. See py/tsnelab/methods/declarations.py.
import type { Condition } from "#catalogue";

export interface Comparison {
  setting: string;
  values: unknown[];
  needs?: Record<string, unknown>;
}
export interface Argument {
  name: string;
  setting?: string;
  default?: unknown;
  cases?: [Condition, unknown][];
  least?: number;
  more?: string;
}
export interface Panels {
  advanced: Record<string, string[]>;
  comparisons: Comparison[];
  export: {
    estimator: string;
    library: string;
    module: string;
    ours: Argument[];
    theirs: Argument[];
    lacking: Argument[];
  };
  idle: Record<string, Condition>;
}
/** By method. */
export const PANELS: Record<string, Panels>;
