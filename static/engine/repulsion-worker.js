/** The second worker: the engine's C with no Python round it, which sums a large map's repulsion. */

/** @typedef {{ y: Float64Array, rules: number[] }} Job */

const PAGE_BYTES = 2 ** 16;
/** The C's constants lie at the bottom of the memory, and its stack grows down from here. */
const STACK_TOP = 4 * PAGE_BYTES;

const memory = new WebAssembly.Memory({ initial: STACK_TOP / PAGE_BYTES });
/** The C's functions. @type {Record<string, (...numbers: number[]) => number>} */
let kernels;

/** @param {BufferSource} compiled */
async function start(compiled) {
  /** @param {number} value */
  const int = (value, mutable = false) => new WebAssembly.Global({ value: "i32", mutable }, value);
  const { instance } = await WebAssembly.instantiate(compiled, {
    env: {
      memory,
      __stack_pointer: int(STACK_TOP, true),
      __memory_base: int(0),
      __table_base: int(0),
    },
  });
  kernels = /** @type {typeof kernels} */ (instance.exports);
  self.postMessage(null);
}

/** @param {Job} job */
function work({ y, rules }) {
  const n = y.length / 2;
  const sumsAt = STACK_TOP + y.byteLength;
  const scratchAt = sumsAt + 3 * n * y.BYTES_PER_ELEMENT;
  const scratchBytes = kernels.dual_tree_scratch_size(n);
  const lacking = scratchAt + scratchBytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
  new Float64Array(memory.buffer, STACK_TOP).set(y);
  kernels.dual_tree(STACK_TOP, n, ...rules, scratchAt, scratchBytes, sumsAt);
  const sums = memory.buffer.slice(sumsAt, scratchAt);
  self.postMessage(sums, { transfer: [sums] });
}

self.onmessage = (/** @type {MessageEvent<Job | Uint8Array<ArrayBuffer>>} */ { data }) =>
  "y" in data ? work(data) : start(data);
