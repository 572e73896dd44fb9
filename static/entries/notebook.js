/** The lab as an anywidget, on its kernel's own Python. */
import { VERSION } from "#catalogue";
import { LabElement, labOf } from "../app/lab-element.js";
import { Engine } from "../engine/client.js";
import { kernelTransport, send, unpacked } from "../engine/kernel-transport.js";
import { withoutWhole } from "../model/additions.js";
import { mapOf } from "../model/recipe.js";
import { Scope } from "../ui/component.js";

/** @import { WidgetModel } from "../engine/kernel-transport.js" */
/** @import { Lab } from "../session/lab.js" */
/** @import { OwnData } from "../model/recipe.js" */

/** A kernel says nothing for as long as another cell is running. */
const PATIENCE_MS = 2 ** 31 - 1;

/**
 * Tells the kernel of the map whenever it rests, and of the selection and the groups.
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {WidgetModel} model
 * @param {OwnData} own
 */
function report({ state }, scope, model, own) {
  scope.watch(() => {
    const frame = state.frame.value;
    if (frame?.own !== own || state.running.value || state.isJumping.value) return;
    const { positions, loss, used, settings } = mapOf(frame, state.activeMap.value);
    const shown = { ...settings, color: state.shown.peek().color };
    send(model, { type: "map", step: frame.step, positions, loss, used, settings: shown });
  });
  scope.watch(() => {
    const rows = state.selectedRows.value;
    const shown = state.frame.peek()?.own;
    let whole = shown;
    while (whole?.whole) whole = whole.whole.frame.own;
    if (whole === own)
      send(model, { type: "selection", rows: rows.map((row) => shown?.sourceRows?.[row] ?? row) });
  });
  scope.watch(() => {
    const groups = withoutWhole(state.groups.value);
    if (state.frame.peek()?.own === own) send(model, { type: "groups", groups });
  });
}

class NotebookLab extends LabElement {
  #scope = new Scope();
  #engine;

  /** @param {WidgetModel} model */
  constructor(model) {
    const another = () => new Engine(kernelTransport(model), PATIENCE_MS);
    const shared = another();
    super({ shared, another });
    this.#engine = shared;
    const lab = /** @type {Lab} */ (labOf.get(this));
    Object.assign(lab, { hasSite: false, staysAwake: true });
    /**
     * @param {any} content
     * @param {DataView<ArrayBuffer>[]} buffers
     */
    const onMessage = (content, buffers) => {
      if (content.type === "select") lab.tell(this.select(unpacked(content, buffers).rows));
    };
    model.on("msg:custom", onMessage);
    this.#scope.onClose(() => model.off("msg:custom", onMessage));
    lab.tell(this.#open(lab, model));
  }

  /**
   * @param {Lab} lab
   * @param {WidgetModel} model
   */
  async #open(lab, model) {
    await this.#engine.whenLive();
    const given = await this.#engine.openSession().call("given", {});
    const { table, settings, selection } = /** @type {import("#protocol").Given} */ (given);
    report(lab, this.#scope, model, table);
    lab.useTable(table, settings);
    if (selection.length) await this.select(selection); // First, as it stops at the first map.
    if (settings.autoplay !== false) lab.run();
  }

  close() {
    this.#scope.close();
    this.remove();
    this.#engine.stop();
  }
}

export default {
  /** @param {{ model: WidgetModel, el: HTMLElement }} view */
  render({ model, el }) {
    // Each widget loads its own copy of this script, and a name can be defined only once.
    const name = `tsne-lab-notebook-${VERSION}`;
    if (!customElements.get(name)) customElements.define(name, NotebookLab);
    const element = new /** @type {typeof NotebookLab} */ (customElements.get(name))(model);
    // Or JupyterLab would take typed letters for its own commands.
    element.dataset.lmSuppressShortcuts = "true";
    element.toggleAttribute("bare", true);
    el.append(element);
    return () => element.close();
  },
};
