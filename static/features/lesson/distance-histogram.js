import { computed, signal } from "@preact/signals-core";
import { extent, max, mean } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { html, render } from "lit-html";
import { say } from "../../locales/say.js";
import { chartFrame } from "../../plot/chart.js";
import { themeFor } from "../../plot/palette.js";
import { liveCanvas } from "../../ui/canvas.js";
import { Scope } from "../../ui/component.js";
import { slider } from "../../ui/controls.js";
import { brief, count } from "../../ui/format.js";
import { isDark } from "../../ui/preferences.js";

const POINTS = 150;
const DIMENSIONS = [2, 3, 5, 10, 20, 50, 100, 200, 500, 1000];
const BINS = 90;
const WIDEST = 3;

/** Every distance between Gaussian points, over their mean. @param {number} dimensions */
function relativeDistances(dimensions) {
  const normal = randomNormal.source(randomLcg(0.5))();
  const points = Array.from({ length: POINTS }, () =>
    new Float64Array(dimensions).map(() => normal()),
  );
  const distances = points.flatMap((a, i) =>
    points.slice(0, i).map((b) => {
      let squared = 0;
      for (let axis = 0; axis < dimensions; axis++) squared += (a[axis] - b[axis]) ** 2;
      return Math.sqrt(squared);
    }),
  );
  const average = mean(distances) ?? 1;
  return distances.map((distance) => distance / average);
}

/** Shows how distances become nearly equal as dimensions are added. */
export class DistanceHistogram extends HTMLElement {
  #scope = new Scope();

  connectedCallback() {
    const stop = signal(DIMENSIONS.indexOf(50));
    const distances = computed(() => relativeDistances(DIMENSIONS[stop.value]));
    const canvas = liveCanvas(this.#scope, say("histogram.label"), () => {
      const theme = themeFor(isDark.value);
      const bins = new Array(BINS).fill(0);
      for (const distance of distances.value)
        bins[Math.min(BINS - 1, Math.floor((distance * BINS) / WIDEST))]++;
      const shares = bins.map((pairs) => (100 * pairs) / distances.value.length);
      return (context, width, height) => {
        const { toX, toY } = chartFrame(context, width, height, {
          x: { range: [0, WIDEST], label: say("histogram.distance") },
          y: { range: [0, 1.05 * (max(shares) ?? 1)], label: say("histogram.share") },
          theme,
        });
        context.fillStyle = theme.accent;
        const step = toX(WIDEST / BINS) - toX(0);
        shares.forEach((share, bin) => {
          context.fillRect(toX(0) + bin * step, toY(share), 0.85 * step, toY(0) - toY(share));
        });
      };
    });
    this.#scope.watch(() => {
      const [nearest = 1, farthest = 1] = extent(distances.value);
      const dial = slider({
        label: say("setting.dimensions"),
        value: stop.value,
        text: count(DIMENSIONS[stop.value]),
        low: 0,
        high: DIMENSIONS.length - 1,
        onInput: (value) => {
          stop.value = value;
        },
      });
      render(
        html`${canvas}${dial}<p>${say("histogram.ratio")} <output>${brief(farthest / nearest)}</output></p>`,
        this,
      );
    });
  }

  disconnectedCallback() {
    this.#scope.close();
  }
}
