// The build writes this module, for the worker. Each path is inside assets/.
export type Download = { path: string; bytes: number };
/** Archives of modules that Python fetches when they are first imported, by name. */
export const ON_DEMAND: Record<string, string>;
export const RUNTIME: Record<"loader" | "glue" | "wasm" | "library" | "numpy" | "engine", Download>;
export const LOCK_FILE: object;
