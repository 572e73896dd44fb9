// The build writes this module from each method's `Panels`. See py/tsnelab/methods/declarations.py.
import type { Condition } from "#catalogue";
import type { SettingName, Settings } from "#settings";

export interface Comparison {
  setting: SettingName;
  values: unknown[];
  needs?: Partial<Settings>;
}
export interface Argument {
  name: string;
  setting?: SettingName;
  default?: unknown;
  cases?: [Condition, unknown][];
  least?: number;
  more?: SettingName;
}
export interface Panels {
  advanced: Record<string, SettingName[]>;
  comparisons: Comparison[];
  export?: {
    estimator: string;
    library: string;
    module: string;
    ours: Argument[];
    theirs: Argument[];
    lacking: Argument[];
  };
}
/** By method. */
export const PANELS: Record<string, Panels>;
