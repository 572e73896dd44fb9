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
}
export const MODELS: Record<string, Model>;
export const WEIGHTS_NAME: string;
export const MOST_TOKENS: number;
export const MOST_CHARACTERS: number;
export const PICTURE_SIDE: number;
export const THUMBNAIL_SIDE: number;
