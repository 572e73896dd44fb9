/** <tsne-lab>, whose Python is in a worker of this tab. */

import { LabElement } from "../app/lab-element.js";
import { workerEngines } from "../engine/worker-transport.js";

export class TsneLab extends LabElement {
  constructor() {
    super(workerEngines);
  }
}

if (!customElements.get("tsne-lab")) customElements.define("tsne-lab", TsneLab);
