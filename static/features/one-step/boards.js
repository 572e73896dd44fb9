/** The six points in the data and on the map, with what each stage draws on them. */
import { html, nothing, svg } from "lit-html";
import { say } from "../../locales/say.js";
import { classColors } from "../../plot/palette.js";
import { brief } from "../../ui/format.js";
import { KL, NAMES } from "./walk.js";

/** @import { Walk } from "./walk.js" */
/** @typedef {"data" | "map"} Side */

/** A board is drawn in a square of this size, whatever its own units. */
const SIZE = 100;
const DATA_RANGE = [0, 10];
const LEAST_MAP_REACH = 3;
/** Points keep this share of the board between them, and from its edge. */
const ROOM = 0.05;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Walk} walk
 * @param {Side} side
 */
function rangeOf(walk, side) {
  const farthest = Math.max(...walk.setup.value.map.flat().map(Math.abs));
  const reach = Math.max(LEAST_MAP_REACH, Math.ceil(farthest / (1 - ROOM)));
  return side === "data" ? DATA_RANGE : [-reach, reach];
}

/**
 * @param {Walk} walk
 * @param {Side} side
 * @param {number} point
 * @param {number[]} wanted
 */
function put(walk, side, point, wanted) {
  const [low, high] = rangeOf(walk, side);
  const points = walk.setup.peek()[side];
  const room = ROOM * (high - low);
  const place = wanted.map(
    (value) => Math.round(10 * Math.max(low + room, Math.min(high - room, value))) / 10,
  );
  const isFree = points.every(
    ([x, y], k) => k === point || Math.hypot(x - place[0], y - place[1]) >= room,
  );
  if (isFree && String(place) !== String(points[point]))
    walk.change({ [side]: points.with(point, place) });
}

/**
 * What the stage draws under the points.
 * @param {Walk} walk
 * @param {Side} side
 * @param {(place: number[]) => number[]} at
 * @param {number} scale
 */
function marks(walk, side, at, scale) {
  const board = walk.board.value;
  const stage = walk.stageName;
  const { i, j } = walk.chosen.value;
  const places = walk.setup.value[side].map(at);
  /**
   * @param {number[]} from
   * @param {number[]} to
   * @param {string} kind
   * @param {number} width
   */
  const line = (from, to, kind, width) =>
    svg`<line class=${kind} x1=${from[0]} y1=${from[1]} x2=${to[0]} y2=${to[1]} stroke-width=${width}/>`;
  const pairs = NAMES.flatMap((_, a) => NAMES.slice(0, a).map((_, b) => [a, b]));
  /**
   * Each pair, as thick as its number.
   * @param {number[][]} table
   * @param {(value: number) => string} kindOf
   * @param {number[][]} [among]
   */
  const web = (table, kindOf, among = pairs) => {
    const largest = Math.max(...table.flat().map(Math.abs));
    return among.map(([a, b]) => {
      const isChosen = j === KL || (a === i && b === j) || (a === j && b === i);
      return line(
        places[a],
        places[b],
        `${kindOf(table[a][b])} ${isChosen ? "" : "faint"}`,
        0.2 + (2.2 * Math.abs(table[a][b])) / largest,
      );
    });
  };
  const own = NAMES.map((_, other) => [i, other]).filter(([, other]) => other !== i);
  /** @param {number} sigma */
  const bell = (sigma) => {
    const [x, y] = places[i];
    const r = sigma * scale;
    const toward = x > SIZE / 2 ? -1 : 1;
    return svg`<circle cx=${x} cy=${y} r=${3 * r} fill="url(#bell)"/><circle class="ring" cx=${x} cy=${y} r=${r}/>
      ${line(places[i], [x + toward * r, y], "accent", 0.5)}<text class="accent" x=${x + toward * (Math.min(r, 45) + 3)} y=${y}>σ</text>`;
  };
  if (side === "data") {
    if (stage === "distance") {
      // Beside the line's middle, and far enough from it to be clear of both points.
      const [across, down] = places[j].map((value, axis) => value - places[i][axis]);
      const aside = 9 / (Math.hypot(across, down) || 1);
      const x = places[i][0] + across / 2 - down * aside;
      const y = places[i][1] + down / 2 + across * aside;
      return [
        own.map(([, other]) =>
          line(
            places[i],
            places[other],
            other === j ? "accent" : "plain faint",
            other === j ? 0.8 : 0.3,
          ),
        ),
        svg`<text class="accent" x=${x} y=${y}>${brief(board.distance[i][j])}</text>`,
      ];
    }
    if (stage === "sigma") return bell(board.tries[j].sigma[i]);
    if (stage === "conditional")
      return [bell(board.sigma[i]), web(board.conditional, () => "pull", own)];
    return web(board.p, () => "pull");
  }
  if (stage === "q") return web(board.q, () => "push");
  if (stage === "spring") return web(board.spring, (value) => (value > 0 ? "pull" : "push dashed"));
  if (stage !== "move") return nothing;
  return board.moved.map((place, k) => {
    const [x, y] = at(place);
    return svg`${line(places[k], [x, y], "accent", 0.7)}<circle class="ring dashed" cx=${x} cy=${y} r="3.6"/>`;
  });
}

/**
 * @param {Walk} walk
 * @param {Side} side
 * @param {boolean} dark
 */
function board(walk, side, dark) {
  const [low, high] = rangeOf(walk, side);
  const scale = SIZE / (high - low);
  /** @param {number[]} place */
  const at = ([x, y]) => [(x - low) * scale, (high - y) * scale];
  const colors = classColors(2, dark);

  /**
   * @param {number[]} place
   * @param {number} k
   */
  function point(place, k) {
    /** @param {PointerEvent} event */
    function onPointer(event) {
      const handle = /** @type {SVGGElement} */ (event.currentTarget);
      if (event.type === "pointerdown") {
        handle.setPointerCapture(event.pointerId);
        return walk.choosePoint(k);
      }
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        handle.ownerSVGElement?.getScreenCTM()?.inverse(),
      );
      put(walk, side, k, [low + x / scale, high - y / scale]);
    }
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      put(
        walk,
        side,
        k,
        place.map((value, axis) => value + 0.2 * ARROWS[event.key][axis]),
      );
    }
    const [x, y] = at(place);
    const values = { name: NAMES[k], x: brief(place[0]), y: brief(place[1]) };
    const label = side === "data" ? say("step.data_point", values) : say("step.map_point", values);
    return svg`<g class="handle" role="button" tabindex="0" aria-label=${label} aria-pressed=${walk.chosen.value.i === k} transform="translate(${x} ${y})"
      @pointerdown=${onPointer} @pointermove=${onPointer} @keydown=${onKey} @focus=${() => walk.choosePoint(k)}>
      <circle r="8.5" fill="transparent"/><circle class="dot" r="3.8" stroke=${colors[Math.floor(k / 3)]}/><text>${NAMES[k]}</text></g>`;
  }

  const grid = Array.from(
    { length: high - low + 1 },
    (_, k) => `M${k * scale} 0V${SIZE}M0 ${k * scale}H${SIZE}`,
  ).join("");
  const title = side === "data" ? say("step.data") : say("step.map");
  const isIdle = side === "map" && walk.stage.value < 4;
  return html`<figure ?data-idle=${isIdle}><figcaption><b>${title}</b></figcaption>
    <svg viewBox="0 0 ${SIZE} ${SIZE}" role="group" aria-label=${title}>
      ${side === "data" ? svg`<radialGradient id="bell">${[0, 1, 2, 3, 4, 5, 6].map((k) => svg`<stop offset=${k / 6} stop-opacity=${k < 6 ? 0.4 * Math.exp(-((k / 2) ** 2) / 2) : 0}/>`)}</radialGradient>` : nothing}
      <path class="grid" d=${grid}/><svg width=${SIZE} height=${SIZE} aria-hidden="true">${marks(walk, side, at, scale)}</svg>${walk.setup.value[side].map(point)}
    </svg></figure>`;
}

/**
 * @param {Walk} walk
 * @param {boolean} dark
 */
export const boards = (walk, dark) =>
  html`<div class="boards">${board(walk, "data", dark)}${board(walk, "map", dark)}</div>`;
