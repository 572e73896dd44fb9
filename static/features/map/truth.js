/** The data beside its maps. */
import { html } from "lit-html";
import { inputPlot, inputTitle } from "./input-plot.js";

/** @type {import("../shared/component.js").Component} */
export default function truth(lab, scope) {
  const { data, shown } = lab.state;
  const canvas = inputPlot(lab, scope);
  return () =>
    html`<figcaption><b>${inputTitle(data.value, shown.value.layer)}</b></figcaption><div>${canvas}</div>`;
}
