import { extent } from "d3-array";
import { hcl, rgb } from "d3-color";
import THEMES from "./themes.json" with { type: "json" };

/**
 * @typedef {object} Coloring
 * @property {string[]} colors
 * @property {ArrayLike<number> | null} of each point's place in `colors`; null gives all the first
 * @property {boolean} shaped whether each colour has its own shape
 * @property {[number, number]} [range] the numbers at the two ends of a colour scale
 */

/**
 * @typedef {typeof THEMES.light & { isDark: boolean, font: string }} Theme
 * @typedef {{ background?: string, text?: string, accent?: string, font?: string }} HostStyle
 */

const font = '"IBM Plex Sans", system-ui, sans-serif';
const LIGHT = { ...THEMES.light, isDark: false, font };
const DARK = { ...THEMES.dark, isDark: true, font };

/**
 * @param {boolean} dark
 * @returns {Theme}
 */
export const themeFor = (dark) => (dark ? DARK : LIGHT);

/** @param {string} color */
const isDeep = (color) => hcl(color).l < 55;

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
function mix(from, to, share) {
  const a = rgb(from);
  const b = rgb(to);
  return rgb(
    a.r + (b.r - a.r) * share,
    a.g + (b.g - a.g) * share,
    a.b + (b.b - a.b) * share,
  ).formatHex();
}

/**
 * A whole theme from whichever colours a host page gives.
 * @param {HostStyle} style
 * @param {boolean} dark unless they say otherwise
 * @returns {Theme}
 */
export function themeWith({ background, text, accent: chosen, font }, dark) {
  const base = themeFor(background ? isDeep(background) : text ? !isDeep(text) : dark);
  const paper = background ?? base.paper;
  const ink = text ?? base.ink;
  const accent = chosen ?? base.accent;
  const neutrals = {
    paper,
    ink,
    ground: paper,
    soft: mix(ink, paper, 0.22),
    edge: mix(ink, paper, 0.45),
    line: mix(ink, paper, 0.86),
  };
  const accents = {
    accent,
    wash: mix(accent, paper, 0.86),
    "on-accent": isDeep(accent) ? "#ffffff" : "#000000",
  };
  return {
    ...base,
    ...((background || text) && neutrals),
    ...((background || chosen) && accents),
    font: font ?? base.font,
  };
}

/**
 * A class's colour, made deep or light enough to read as text.
 * @param {string} color
 * @param {Theme} theme
 */
export function legibleColor(color, { isDark }) {
  const { h, c, l } = hcl(color);
  return hcl(h, c, isDark ? Math.max(l, 66) : Math.min(l, 46)).formatHex();
}

/** After Okabe and Ito's colour-blind-safe set, with its lighter colours deepened for white paper. */
const CLASS_COLORS = {
  light: [
    "#0072b2",
    "#d98200",
    "#009e73",
    "#c2569b",
    "#3d9fd6",
    "#c43c14",
    "#6a4bb5",
    "#8a8a14",
    "#7a4b2a",
    "#4d5761",
  ],
  dark: [
    "#3f9be0",
    "#f0a828",
    "#22bd90",
    "#e08cc0",
    "#97d8f7",
    "#f2673d",
    "#a58cf0",
    "#dbd655",
    "#b98a63",
    "#b8c0c9",
  ],
};

/**
 * A regular figure's corners, from the top. A star has two radii, which take turns.
 * @param {number} count
 * @param {number[]} radii
 */
const corners = (count, ...radii) =>
  Array.from({ length: count }, (_, k) => {
    const angle = (2 * Math.PI * k) / count;
    const radius = radii[k % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });

/**
 * A figure of bars that meet in the middle, with one pointing down.
 * @param {number} count
 * @param {number} length
 * @param {number} half of a bar's width
 */
const spokes = (count, length, half) =>
  corners(count, 1).flatMap(([x, y]) =>
    [
      [half / Math.tan(Math.PI / count), -half],
      [length, -half],
      [length, half],
    ].map(([along, across]) => [-along * x + across * y, -along * y - across * x]),
  );

/** After the circle: square, triangle, diamond, cross, star and Y. Each has 0.9 of its area. */
const POLYGONS = [
  spokes(4, 0.84, 0.84),
  corners(3, 1.475),
  corners(4, 1.19),
  spokes(4, 1.13, 0.376),
  corners(10, 1.587, 0.606),
  spokes(3, 1.16, 0.454),
];
/** Seven, so that shapes and the ten colours fall out of step. */
export const SHAPE_COUNT = POLYGONS.length + 1;

/**
 * An SVG path that looks as large as a circle of that radius.
 * @param {number} shape
 * @param {number} radius
 */
export function shapePath(shape, radius) {
  const polygon = POLYGONS[(shape % SHAPE_COUNT) - 1];
  /** @param {number} share */
  const scaled = (share) => +(share * radius).toFixed(3);
  const r = scaled(1);
  if (!polygon) return `M${r},0A${r},${r},0,1,1,${-r},0A${r},${r},0,1,1,${r},0`;
  return `M${polygon.map((corner) => corner.map(scaled)).join("L")}Z`;
}

/**
 * @param {number} count
 * @param {boolean} dark
 */
export function classColors(count, dark) {
  const chosen = dark ? CLASS_COLORS.dark : CLASS_COLORS.light;
  return Array.from(
    { length: count },
    (_, i) =>
      chosen[i] ?? hcl((i * 137.508) % 360, 55, (dark ? 58 : 38) + (i % 3) * 11).formatHex(),
  );
}

/**
 * @param {{ values: unknown } | null} column
 * @param {{ names: string[], of: Int32Array, colorOrder?: number[] } | null} classes
 * @param {boolean} dark
 * @param {boolean} shaped
 * @returns {Coloring}
 */
export function colorColumn(column, classes, dark, shaped) {
  if (classes) {
    const { names, colorOrder = [] } = classes;
    const all = classColors(Math.max(names.length, CLASS_COLORS.light.length), dark);
    const colors = names.map((name, k) => (name ? all[colorOrder[k] ?? k] : themeFor(dark).edge));
    return { colors, of: classes.of, shaped };
  }
  if (column) return colorNumbers(/** @type {Float64Array} */ (column.values), dark);
  return { colors: classColors(1, dark), of: null, shaped: false };
}

/** At each tenth. The libraries that have it whole would be a tenth of an embed's download. */
const VIRIDIS =
  "#440154 #482475 #414487 #355f8d #2a788e #21918c #22a884 #44bf70 #7ad151 #bddf26 #fde725".split(
    " ",
  );

/** @param {number} share */
function viridis(share) {
  const below = Math.min(9, Math.floor(10 * share));
  return mix(VIRIDIS[below], VIRIDIS[below + 1], 10 * share - below);
}

/** Stops short of the end that would vanish against the paper. @param {boolean} dark */
export const scaleColors = (dark) =>
  Array.from({ length: 48 }, (_, i) =>
    viridis((dark ? 0.25 : 0) + (i / 47) * (dark ? 0.75 : 0.85)),
  );

/**
 * @param {ArrayLike<number>} values
 * @param {boolean} dark
 * @param {[number, number]} [range]
 * @returns {Coloring}
 */
export function colorNumbers(values, dark, range) {
  const scale = scaleColors(dark);
  const [low = 0, high = 1] = range ?? extent(Array.from(values));
  const last = scale.length - 1;
  const of = Uint8Array.from(values, (value) =>
    Number.isNaN(value)
      ? scale.length
      : Math.max(0, Math.min(last, Math.round((last * (value - low)) / (high - low || 1)))),
  );
  return { colors: [...scale, themeFor(dark).line], of, shaped: false, range: [low, high] };
}
