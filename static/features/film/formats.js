/** The kinds of film. The encoder of each is downloaded when it is first used. */

/** @import { Figure } from "../figure/figure.js" */
/**
 * @typedef {"gif" | "mp4"} Kind
 * @typedef {{ canvas: HTMLCanvasElement, figure: Figure }} Sample a frame, painted ahead of the rest
 *
 * @typedef {object} Encoder
 * @property {(ticks: number) => void | Promise<void>} add takes what the canvas shows, for that many frames
 * @property {() => Blob | Promise<Blob>} finish
 * @property {() => Promise<void>} [cancel]
 *
 * @typedef {object} Format
 * @property {number} rate frames a second
 * @property {number[]} widths in pixels, with the usual one first
 * @property {(grid: { across: number, down: number }) => number[]} sizeFor in a figure's units
 * @property {() => Promise<{ open(canvas: HTMLCanvasElement, rate: number, samples: Sample[]): Encoder | Promise<Encoder> }>} load
 */

/** So narrow that its text can be read when a phone shrinks it. */
const POST_WIDTH = 480;
/** Room for a title, the gauge and the line of settings. */
const POST_TRIM = 75;
const TALLEST_PANE = 345;

/** @type {Record<Kind, Format>} */
export const FORMATS = {
  gif: {
    // A GIF's frame lasts for a whole number of hundredths of a second.
    rate: 20,
    widths: [640, 960, 1280],
    sizeFor: ({ across, down }) => [
      POST_WIDTH,
      POST_TRIM + down * Math.min(TALLEST_PANE, POST_WIDTH / across),
    ],
    load: () => import("./gif.js"),
  },
  mp4: {
    rate: 30,
    widths: [1280, 1920],
    // The shape of a slide.
    sizeFor: () => [800, 450],
    load: () => import("./mp4.js"),
  },
};
