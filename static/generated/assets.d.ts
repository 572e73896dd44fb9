// The build writes this module. Each path is inside assets/, and has its content's hash in it.
/** A self-contained page has no worker, and none of the other files. */
export const WORKER: string;
/** Where the site is published, if the build was told. */
export const SITE_URL: string;
export const PLAYER: string;
export const TYPEFACE: string;
/** By language, for all but English. */
export const CATALOGUES: Record<string, string>;
export const DATA_FILES: Record<string, string>;
/** By `runKey` of the run's settings. */
export const RECORDINGS: Record<string, Partial<Record<"keys" | "result", string>>>;
/** What runs the models. Each graph is under its model's name. */
export const ENCODER: { worker?: string; runtime?: string; graphs?: Record<string, string> };
