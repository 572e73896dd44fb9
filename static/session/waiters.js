/** Promises that each wait for a condition. */
export class Waiters {
  /** @type {Set<{ isDone(): boolean, resolve(): void, reject(error: Error): void }>} */
  #waiting = new Set();

  /**
   * @param {() => boolean} isDone
   * @returns {Promise<void>}
   */
  until(isDone) {
    return new Promise((resolve, reject) => {
      if (isDone()) resolve();
      else this.#waiting.add({ isDone, resolve, reject });
    });
  }

  check() {
    for (const waiter of this.#waiting) {
      if (waiter.isDone() && this.#waiting.delete(waiter)) waiter.resolve();
    }
  }

  /** @param {Error} error */
  reject(error) {
    for (const waiter of this.#waiting) waiter.reject(error);
    this.#waiting.clear();
  }
}
