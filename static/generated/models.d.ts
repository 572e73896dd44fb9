// The build writes this module, from tsnelab.encoders.models.
export interface ModelFile {
  path: string;
  size: number;
  sha256: string;
}
export interface Model {
  repository: string;
  revision: string;
  weights: ModelFile;
  tokenizer: ModelFile | null;
  memory: number;
  answer: [place: number, value: number][];
}
export const MODELS: Record<string, Model>;
export const WEIGHTS_NAME: string;
export const MOST_TOKENS: number;
export const MOST_TOTAL_CHARACTERS: number;
export const SENTENCE_BREAK: string;
export const FEWEST_SHARING: number;
export const MOST_PIXELS: number;
export const MOST_NAMED_FILES: number;
export const PICTURE_SIDE: number;
export const THUMBNAIL_SIDE: number;
