// The build writes this module, from py/sitebuild/thumbnails.py.
export interface Thumbnail {
  positions: number[];
  dims: number;
  columns: { name: string; values: string[] | number[] }[];
  /** The column that colours it, or −1. */
  color: number;
  pictures?: number[];
}
export const THUMBNAILS: Record<string, Thumbnail>;
