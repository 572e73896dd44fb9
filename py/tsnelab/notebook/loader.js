/**
 * The widget's script. A notebook saves this with every lab, so it only asks the kernel for the
 * lab's own script, which is large.
 */

/** @import { WidgetModel } from "../../../static/engine/kernel-transport.js" */

/**
 * @param {WidgetModel} model
 * @returns {Promise<string>}
 */
const askForScript = (model) =>
  new Promise((resolve) => {
    /**
     * @param {{ type: string }} content
     * @param {DataView<ArrayBuffer>[]} buffers
     */
    function listener({ type }, buffers) {
      if (type !== "script") return;
      model.off("msg:custom", listener);
      resolve(URL.createObjectURL(new Blob(buffers, { type: "text/javascript" })));
    }
    model.on("msg:custom", listener);
    model.send({ wantsScript: true }, undefined, []);
  });

export default {
  /** @param {{ model: WidgetModel, el: HTMLElement }} view */
  async render({ model, el }) {
    el.textContent =
      "t-SNE Lab is waiting for the kernel. If the kernel is new, run this cell again.";
    const address = await askForScript(model);
    const lab = await import(address);
    URL.revokeObjectURL(address);
    el.textContent = "";
    return lab.default.render({ model, el });
  },
};
