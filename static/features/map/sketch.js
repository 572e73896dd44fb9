/** PCA's picture of large data, while its neighbours are being found. */
import { computed } from "@preact/signals-core";
import { html } from "lit-html";
import { say } from "../../locales/say.js";
import { chooseColumn, toClasses } from "../../model/labels.js";
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { colorColumn } from "../../plot/palette.js";
import { pointRadius, Scatter } from "../../plot/scatter.js";
import { liveCanvas } from "../../ui/canvas.js";

/** @type {import("../shared/component.js").Component} */
export function sketch({ state, view }, scope) {
  const shown = computed(() => state.progress.value?.sketch);
  const scatter = new Scatter();
  const canvas = liveCanvas(scope, say("map.sketch"), () => {
    const [input, theme] = [shown.value, view.theme.value];
    if (!input) return null;
    const column = state.showLabels.value
      ? chooseColumn(input.columns ?? [], state.settings.peek().color)
      : null;
    const coloring = colorColumn(column, toClasses(column), theme.isDark, false);
    return (context, width, height) => {
      const points = project(
        input.positions,
        fitPoints(input.positions, input.dims, width, height),
        HOME_CAMERA,
        width,
        height,
      );
      scatter.paint(context, points, {
        coloring,
        theme,
        selection: new Set(),
        radius: pointRadius(points, 1),
      });
    };
  });
  return () =>
    html`${canvas}<p class="small soft">${say(shown.value?.columns ? "map.sketch" : "map.sample_sketch")}</p>`;
}
