// The build writes this module from tsnelab.session.settings and tsnelab.datasets.
import type { NumberName, SettingName, Settings } from "#settings";

export interface Rule {
  default: unknown;
  effect: "data" | "restart" | "live" | "view";
  engine: boolean;
  range?: [number, number];
  whole?: boolean;
  choices?: string[];
  words?: string[];
}
export interface DataSet {
  /** Points and dimensions, at the defaults. */
  shape: [number, number];
  is_real: boolean;
  standardised: boolean;
  model: string;
  has_clusters: boolean;
  drawn_as: "dots" | "pictures" | "words";
  sliders: { [Name in NumberName]?: { label: string; default: number; low: number; high: number } };
  presets: Partial<Settings>;
}
// py/tsnelab/methods/declarations.py explains these, as far as `Wording`.
export type Condition = { [Name in SettingName]?: unknown[] };
export interface StepCost {
  seconds_per_pair: number;
  all_pairs_when: Condition;
  all_pairs_edits: string[];
  angle: NumberName;
  tree_pairs: number;
  numpy_edits: string[];
}
export interface Cost {
  reach: SettingName[];
  pairs_per_reach: number;
  dense_when?: Condition;
  graph_settings: SettingName[];
  step?: StepCost;
}
export interface Wording {
  idle: Record<string, Condition>;
  attraction?: { early: NumberName; early_steps: NumberName; held: NumberName };
  variant?: { when: Condition; name: string; caveat: string };
}
export interface Method {
  settings: SettingName[];
  formulas: string[];
  views: string[];
  /** Its name, under `loss.` among the messages. */
  loss: string;
  /** The first says how far each point looks. */
  sliders: { name: NumberName; low: number; high: number; step: number }[];
  /** The setting that says where a run ends, or "" if there is no run. */
  length: NumberName | "";
  cost: Cost;
  wording: Wording;
  presets: Partial<Settings>;
}
/** A type of the protocol: its name, if it has no parts. An optional member's name ends in "?". */
export type Shape = string | { members?: Record<string, Shape>; items?: Shape; choices?: string[] };
export const STORED_TABLE: { members: Record<string, Shape> };
// py/tsnelab/columns.py explains these.
export const PUBLIC_STEPS: { settling: number; share: number; least: number };
export const VERSION: string;
export const METHODS: Record<string, Method>;
export const RULES: Record<SettingName, Rule>;
export const DATA_SETS: Record<string, DataSet>;
export const LINK_VERSION: number;
/** Each one's own name, by its tag. */
export const LANGUAGES: Record<string, string>;
export const OWN_PRESETS: Partial<Settings>;
/** Over `doubles` values, data is kept in single precision. */
export const LIMITS: {
  points: number;
  values: number;
  fileBytes: number;
  doubles: number;
  pictures: number;
  pictureBytes: number;
};
