/** h5wasm, for py/tsnelab/tables/formats/hdf5/in_page.py. It is downloaded when a file needs it. */

/** @import { Dataset, File } from "h5wasm" */

const PATH = "/table.h5";
/** Higher numbers are those of plug-ins, which h5wasm comes without. */
const LAST_BUILT_IN_FILTER = 6;

/** @type {typeof import("h5wasm")} */
let h5wasm;
/** @type {"idle" | "loading" | "ready"} */
let state = "idle";

async function load() {
  state = "loading";
  try {
    h5wasm = await import("h5wasm");
    (await h5wasm.ready).activate_throwing_error_handler(); // Or it would only print errors.
    state = "ready";
  } catch {
    state = "idle"; // Python says why, and the next file tries again.
  }
}

export const hdf5Reader = {
  state: () => state,

  fetch() {
    if (state === "idle") load();
  },

  /** @param {Uint8Array} bytes */
  open(bytes) {
    h5wasm.FS?.writeFile(PATH, bytes);
    return new h5wasm.File(PATH, "r");
  },

  /** @param {File} file */
  close(file) {
    file.close();
    h5wasm.FS?.unlink(PATH);
  },

  /** @param {Dataset} node */
  attributes: (node) =>
    Object.fromEntries(Object.entries(node.attrs).map(([name, { value }]) => [name, value])),

  /** @param {Dataset} dataset */
  unknownFilter: (dataset) => dataset.filters.find(({ id }) => id > LAST_BUILT_IN_FILTER)?.name,

  /** HDF5 has no booleans, and h5py stores them as an enumeration. @param {Dataset} dataset */
  values: (dataset) => (dataset.metadata.enum_type ? dataset.json_value : dataset.value),
};
