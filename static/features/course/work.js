/** A student's seed, answers and code, kept in the browser. docs/formats.md has the layout. */
import { batch, computed, effect, signal } from "@preact/signals-core";
import { STARTERS } from "#course";
import { WorkStore } from "../kept-work/work-store.js";

/** @import { Signal } from "@preact/signals-core" */
/** @typedef {{ answer: string, isRight: boolean }} Attempt */
/** @typedef {{ seed: string, name: string } & Attempt} Entry */

const VERSION = 1;

/**
 * Case and spacing don't change a seed's numbers, and so mustn't hide its answers.
 * @param {string} seed
 */
const plain = (seed) => seed.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

export class Work {
  /** Empty until what was kept has been read. */
  seed = signal("");
  /** Every attempt under every seed, oldest first. @type {Signal<Entry[]>} */
  entries = signal([]);
  code = signal(STARTERS);
  /** The code of each part as it was when it last passed. @type {Signal<Record<string, string>>} */
  passed = signal({});
  isKept = signal(true);
  own = computed(() =>
    this.entries.value.filter(({ seed }) => plain(seed) === plain(this.seed.value)),
  );

  /** @param {string} exercise */
  attempts(exercise) {
    return this.own.value.filter(({ name }) => name === exercise);
  }

  /** @param {string} part */
  hasPassed(part) {
    return this.passed.value[part] === this.code.value[part];
  }

  /** Brings back what was kept, and keeps each change from then on. */
  async keep() {
    const fail = () => {
      this.isKept.value = false;
    };
    const store = new WorkStore();
    const kept = await store.take("course").catch(fail);
    batch(() => {
      this.seed.value = kept?.seed ?? String(1000 + Math.floor(9000 * Math.random()));
      this.entries.value = kept?.entries ?? [];
      this.code.value = { ...STARTERS, ...kept?.code };
      this.passed.value = kept?.passed ?? {};
    });
    let writing = Promise.resolve();
    let isFirst = true;
    effect(() => {
      const seed = this.seed.value;
      const entries = this.entries.value;
      const now = {
        version: VERSION,
        seed,
        entries,
        code: this.code.value,
        passed: this.passed.value,
      };
      // A tab that only looks must not become the newest copy, over one that is being worked in.
      if (!(isFirst && kept)) writing = writing.then(() => store.put("course", now)).catch(fail);
      isFirst = false;
    });
  }
}
