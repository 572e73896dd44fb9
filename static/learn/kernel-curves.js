import { themeFor } from "../draw/palette.js";
import { say } from "../locales/say.js";
import { liveCanvas } from "../widgets/canvas.js";
import { Scope } from "../widgets/component.js";
import { kernelChart } from "../widgets/kernel-chart.js";
import { isDark } from "../widgets/preferences.js";

/** Plots the Gaussian against Student-t. */
export class KernelCurves extends HTMLElement {
  #scope = new Scope();

  connectedCallback() {
    this.replaceChildren(
      liveCanvas(this.#scope, say("curves.label"), () => kernelChart(themeFor(isDark.value))),
    );
  }

  disconnectedCallback() {
    this.#scope.close();
  }
}
