import { startWorker } from "./start-worker.js";

/** @import { PyBuffer } from "pyodide/ffi" */

const LONG_SECONDS = 0.1;

/** Python's end of `repulsion-worker.js`. Until that is up, and if it fails, Python sums the same bits itself. */
export class SecondWorker {
  isReady = false;
  #url;
  /** @type {Worker | null | undefined} null once it has failed */
  #worker;
  /**
   * Replies come in order. Python may have left some uncollected.
   * @type {((sums?: ArrayBuffer) => void)[]}
   */
  #waiting = [];

  /** @param {string} url */
  constructor(url) {
    this.#url = url;
  }

  /**
   * Whether to use it for some seconds of steps. Short bursts are all painted, which needs a core of its own.
   * @param {number} seconds
   */
  suits(seconds) {
    return this.isReady && navigator.hardwareConcurrency > (seconds < LONG_SECONDS ? 2 : 1);
  }

  /** Only the first call counts. @param {PyBuffer} compiled */
  start(compiled) {
    if (this.#worker !== undefined) return;
    try {
      this.#worker = startWorker(this.#url);
    } catch {
      return this.#giveUp();
    }
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#giveUp();
    };
    this.#worker.onmessage = ({ data }) => {
      this.isReady = true;
      this.#waiting.shift()?.(data);
    };
    this.#worker.postMessage(compiled.toJs());
  }

  /**
   * @param {PyBuffer} columns
   * @param {number[]} rules
   * @returns {Promise<ArrayBuffer | undefined>}
   */
  repel(columns, ...rules) {
    const y = columns.toJs();
    this.#worker?.postMessage({ y, rules }, [y.buffer]);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #giveUp() {
    this.#worker?.terminate();
    this.#worker = null;
    this.isReady = false;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
