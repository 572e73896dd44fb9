/** The step, KL and the cluster ratio, over the KL curve, which is also the timeline. */
import { max } from "d3-array";
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { DATA_SETS, METHODS } from "#catalogue";
import { say } from "../../locales/say.js";
import { headOf } from "../../model/history.js";
import { separation } from "../../model/labels.js";
import { exaggerationOf, firstMade } from "../../model/methods.js";
import { mapOf } from "../../model/recipe.js";
import { chartFrame } from "../../plot/chart.js";
import { line, ring, shade } from "../../plot/marks.js";
import { classColors } from "../../plot/palette.js";
import { liveCanvas } from "../../ui/canvas.js";
import { figures } from "../../ui/controls.js";
import { explained } from "../../ui/explained.js";
import { count, inputOf } from "../../ui/format.js";
import { lossName, lossText, methodName } from "../shared/wording.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Paint } from "../../ui/canvas.js" */
/** @import { Component } from "../shared/component.js" */

/** @param {Lab} lab */
const lastStep = ({ state: { stopAt, history } }) =>
  Math.max(stopAt.value, history.value ? headOf(history.value).step : 0, 1);

/** A map made elsewhere has no run, so the numbers are of the one beside it. @param {Lab} lab */
const runShown = ({ state: { map, activeMap, shown } }) =>
  map.value?.isImported ? Math.max(0, firstMade(shown.value)) : activeMap.value;

/**
 * @param {Lab} lab
 * @returns {Paint | null}
 */
function klCurve(lab) {
  const history = lab.state.history.value;
  const frame = lab.state.frame.value;
  const dark = lab.view.dark.value;
  if (!history || !frame) return null;
  const chosen = mapOf(frame, runShown(lab));
  const { early, until } = exaggerationOf(chosen.settings);
  const theme = lab.view.theme.value;
  const end = lastStep(lab);
  const colors = frame.maps.length > 1 ? classColors(frame.used.length, dark) : [theme.accent];
  return (context, width, height) => {
    const past = history.curve.filter(({ step }) => step <= frame.step);
    const ahead = headOf(history).recorded ? [] : history.curve.slice(past.length - 1);
    const top = max([...past, ...ahead], ({ losses }) => max(losses, (loss) => loss ?? 0)) || 1;
    const { toX, toY, box, fontSize } = chartFrame(context, width, height, {
      x: { range: [0, end] },
      y: { range: [0, 1.08 * top] },
      theme,
    });
    if (until && !chosen.isBaseline) {
      Object.assign(context, { fillStyle: theme.accent, globalAlpha: 0.1 });
      context.fillRect(
        box.left,
        box.top,
        toX(Math.min(until, end)) - box.left,
        box.bottom - box.top,
      );
      Object.assign(context, { fillStyle: theme.soft, globalAlpha: 1 });
      if (until < 0.6 * end)
        context.fillText(
          say("stats.early", { factor: early }),
          toX(until) + 3,
          box.top + 0.6 * fontSize,
        );
    }
    for (const { step } of history.marks)
      line(
        context,
        [
          [toX(step), box.top],
          [toX(step), box.bottom],
        ],
        theme.soft,
        1,
        [2, 3],
      );
    colors.forEach((color, map) => {
      if (mapOf(frame, map).isImported) return;
      /** @param {typeof past} rows */
      const path = (rows) => rows.map(({ step, losses }) => [toX(step), toY(losses[map] ?? 0)]);
      if (colors.length === 1) shade(context, path(past), box.bottom, color);
      line(context, path(ahead), theme.soft);
      line(context, path(past), color, 2.5);
      ring(context, toX(frame.step), toY(frame.maps[map].loss ?? 0), 2, color, 4);
    });
  };
}

/** It needs no explaining until the map has moved. @param {number} [step] */
const ratioName = (step) => (step ? explained(say("stats.ratio"), "ratio") : say("stats.ratio"));

/** @type {Component} */
export function stats(lab, scope) {
  const curve = liveCanvas(scope, "", () => klCurve(lab));
  /** @param {Event} event */
  function scrub(event) {
    const input = inputOf(event);
    lab.seek(input.valueAsNumber);
    input.valueAsNumber = lab.state.frame.peek()?.step ?? 0;
  }
  return () => {
    const frame = lab.state.frame.value;
    const classes = lab.state.knownClasses.value;
    const run = runShown(lab);
    const map = frame && mapOf(frame, run);
    const algorithm = map?.settings.algorithm ?? lab.state.algorithm.value;
    const whose = frame && run !== lab.state.activeMap.value && methodName(frame, run);
    const step = whose
      ? say("value.named", { setting: whose, value: say("stats.step") })
      : say("stats.step");
    const hasRatio = DATA_SETS[lab.state.shown.value.data]?.has_clusters;
    const ratio =
      hasRatio && map && classes && lab.state.showLabels.value
        ? separation(map.positions, classes)
        : null;
    curve.setAttribute("aria-label", say("stats.curve", { loss: lossName(algorithm) }));
    return html`${figures([
      [step, count(map?.step ?? 0)],
      [explained(lossName(algorithm), METHODS[algorithm].loss), lossText(map?.loss)],
      ...(hasRatio ? [[ratioName(map?.step), ratio?.toFixed(1) ?? "–"]] : []),
    ])}<div class="curve">${curve}<input type="range" ?hidden=${(lab.state.history.value?.frames.length ?? 0) < 2 || (!frame?.step && !!frame?.recorded)} aria-label=${say("panel.timeline")} title=${say("stats.rewind")} min="0" max=${lastStep(lab)}
      .value=${live(String(frame?.step ?? 0))} @input=${scrub}></div>`;
  };
}
