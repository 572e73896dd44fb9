import { say } from "../../locales/say.js";
import { themeFor } from "../../plot/palette.js";
import { liveCanvas } from "../../ui/canvas.js";
import { Scope } from "../../ui/component.js";
import { isDark } from "../../ui/preferences.js";
import { kernelChart } from "../break-it/kernel-chart.js";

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
