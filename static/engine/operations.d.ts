// What the page can ask of Python. py/tsnelab/session/protocol.py says the same for Python.
import type { Message } from "../locales/say.js";

export type Plan = { algorithm: string; settings: Record<string, unknown>; stop?: number };
export type WireRecipe = {
  maps: Plan[];
  edits: Readonly<Record<string, string>>;
  align: boolean;
  classes?: Int32Array;
};
export type Points = { values: Float32Array | Float64Array; dims: number };
export type MapState = { positions: Float32Array; loss: number | null };
export type Maps = { step: number; maps: MapState[] };
/** Frames from a step on, end to end. */
export type Film = { step: number; positions: Float32Array; losses: Float64Array };
/** What a run made of its settings. `code` has the formulas in use, and how each is run. */
export type Used = {
  perplexity?: number;
  n_neighbors?: number;
  method: string;
  tree?: "single" | "dual";
  kernels?: "numpy" | "native" | "approximate";
  code?: Record<string, "compiled" | "numpy">;
};
export type Standing = { frame: Maps; used: Used[] };
/** `levels` fixes the classes and their order, and so their colours. `texts` are numbers as the file has them. */
export type Column = {
  name: string;
  values: string[] | Float64Array;
  levels?: string[];
  texts?: string[];
};
/** Turns standardised features back into the file's values. */
export type Units = { means: Float64Array; spreads: Float64Array };
/** `unit` is one of its units in the data's, if it is `plain`. `corner` has the table's first values. */
export type Picture = {
  positions: Float32Array;
  dims: number;
  plain: boolean;
  unit: number;
  corner: number[][];
};
export type Description = {
  points: number;
  dimensions: number;
  columns: Column[];
  pictures?: Uint8Array;
  /** Present where they have names, to colour by. */
  features?: ArrayLike<number>;
  featureNames?: string[];
  units?: Units;
  /** Each point's row in its file, from 0, if some have been left out. */
  sourceRows?: Int32Array;
};
export type NamedBytes = { name: string; content: Uint8Array };
export type PreviewColumn = {
  name: string;
  role: string;
  numeric: boolean;
  why?: Message;
  missing: number;
  sample: string[];
};
/** What the table reader understood. */
export type Preview = {
  name: string;
  rows: number;
  features: number;
  header: boolean;
  delimiter: string;
  decimal: string;
  distances: boolean;
  square: boolean;
  columns: PreviewColumn[];
  missing: { cells: number; rows: number };
  dominant?: { name: string; share: number };
  notes: Message[];
};
export type Table = {
  name: string;
  points: number;
  features: Float32Array | Float64Array;
  columns: Column[];
  featureNames?: string[];
  units?: Units;
  sourceRows?: Int32Array;
  /** The roles of columns with a typo, which `read_table` wants to be told. */
  doubtful?: Record<string, string>;
  distances?: boolean;
  /** The notebook's kernel has the features, and the page only has them if they are few. */
  isGiven?: boolean;
  /** For the features, while the Python that read them still has them. */
  ticket?: string;
  notes?: Message[];
};

/** A picture in an exercise. */
export type Pane = { title: Message; positions: Float32Array; groups: number[] };
export type Question = {
  question: Message;
  choices: [string, Message][];
  panes: Pane[];
  rows: number[][];
};
export type Verdict = { isAnswer: boolean; isRight: boolean; message: Message; revealed: Pane[] };

export interface Operations {
  load_gallery(args: { name: string; options: object; archive?: Uint8Array }): Description;
  load_own(args: { features: Points }): undefined;
  load_taken(args: { ticket: string }): boolean;
  /** Only a notebook has these two. */
  given(args: object): { table: Table; settings: Record<string, unknown>; selection: Int32Array };
  load_given(args: object): undefined;
  start(args: { recipe: WireRecipe; step: number; given?: Points }): Standing;
  place(args: {
    recipe: WireRecipe;
    positions: Float32Array[];
    step: number;
    morph: boolean;
  }): Standing;
  change(args: { recipe: WireRecipe }): Standing;
  advance(args: { steps: number; seconds: number }): Film;
  turned(args: { like: Float32Array[] }): Maps;
  overview(args: { recipe: WireRecipe }): { input: Picture; baseline: Float32Array };
  view(args: {
    recipe: WireRecipe;
    name: string;
    map: number;
    positions: Float32Array;
    step: number;
    asked: object;
  }): object;
  read(args: { files: NamedBytes[]; options: object }): Preview;
  assign(args: { roles: string[] }): Preview;
  take(args: { missing: string; standardize: boolean }): Table;
  pose(args: { name: string; seed: string }): Question;
  judge(args: { name: string; seed: string; answer: string }): Verdict;
  answer_key(args: { seed: string }): Record<string, string>;
  check_code(args: { part: string; code: Record<string, string> }): {
    hint?: Message;
    printed: string;
  };
  start_code(args: {
    code: Record<string, string>;
    archive?: Uint8Array;
    points: number;
  }): number[];
  advance_code(args: { seconds: number }): { step: number; positions: Float32Array } | undefined;
}
