// The build writes this module, from the engine's own files.
export type Source = { code: string; file: string };
export const TEXTBOOK: Source;
/** What a reader may edit, by the formula's name. */
export const FORMULAS: Record<string, Source>;
