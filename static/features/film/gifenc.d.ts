/** The part of gifenc that is used here. It comes with no types. */
declare module "gifenc" {
  type Pixels = Uint8Array | Uint8ClampedArray;
  type Palette = number[][];
  interface FrameOptions {
    palette?: Palette;
    transparent?: boolean;
    transparentIndex?: number;
    /** In milliseconds. */
    delay?: number;
    dispose?: number;
  }

  export function quantize(pixels: Pixels, colors: number): Palette;
  export function snapColorsToPalette(palette: Palette, known: Palette, within: number): void;
  export function applyPalette(pixels: Pixels, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
