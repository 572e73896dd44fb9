/** The additions to all the data of this visit, and what the map on screen shows of them. */
import { computed, signal } from "@preact/signals-core";
import {
  areOf,
  fitted,
  inSight,
  noAdditions,
  noAdditionsTo,
  placesOfPart,
  withChanged,
  withDistinctNames,
} from "../model/additions.js";
import { dataKey, wholeOf } from "../model/data-keys.js";
import { rosterOf } from "../model/roster.js";

/** @import { ReadonlySignal, Signal } from "@preact/signals-core" */
/** @import { Additions, Fitted } from "../model/additions.js" */
/** @import { Group } from "../model/groups.js" */
/** @import { Frame } from "../model/recipe.js" */
/** @import { Sentence } from "../model/sentences.js" */

/** @type {never[]} */
const NONE = [];

export class AdditionsInHand {
  /** The latest are last. @type {Signal<Additions[]>} */
  all = signal([]);
  /** Those of the data on screen, if it has any. @type {ReadonlySignal<Additions | undefined>} */
  current;
  /** @type {ReadonlySignal<Group[]>} */
  groups;
  /** @type {ReadonlySignal<Sentence[]>} */
  sentences;
  /** @type {ReadonlySignal<Fitted>} */
  #fitted;

  /** @param {ReadonlySignal<Frame | null>} frame */
  constructor(frame) {
    // Each of these changes only with the data, so that no step of a run matches rows again.
    const whole = computed(() => frame.value && wholeOf(frame.value));
    const own = computed(() => whole.value?.own);
    const settings = computed(() => whole.value?.settings);
    const key = computed(() => dataKey({ settings: settings.value, own: own.value }));
    const points = computed(() => whole.value?.data.points ?? 0);
    const part = computed(() => (frame.value?.own?.whole ? frame.value.own : null));

    this.current = computed(() => {
      const table = own.value;
      const all = this.all.value.filter((additions) => !table || areOf(additions, table));
      // Release 3 kept groups for each preparation, so a file may have several.
      const exact = all.findLast((additions) => additions.dataKey === key.value);
      return table ? (exact ?? all.at(-1)) : exact;
    });
    this.#fitted = computed(() => {
      const table = own.value ?? { points: points.value };
      const { additions, places } = own.value
        ? fitted(this.current.value ?? noAdditionsTo(own.value), own.value)
        : {
            additions: this.current.value ?? noAdditions("", key.value),
            places: rosterOf(table).numbers,
          };
      return { additions, places: part.value ? placesOfPart(places, table, part.value) : places };
    });
    const groups = computed(() => this.current.value?.groups ?? NONE);
    const sentences = computed(() => this.current.value?.sentences ?? NONE);
    this.groups = computed(() =>
      groups.value.length ? inSight(groups.value, this.#fitted.value.places) : NONE,
    );
    this.sentences = computed(() =>
      sentences.value.length ? inSight(sentences.value, this.#fitted.value.places) : NONE,
    );
  }

  /** Adds some, in place of those with their id. @param {Additions} additions */
  put(additions) {
    this.all.value = [...this.all.peek().filter(({ id }) => id !== additions.id), additions];
  }

  /** Replaces the groups that are on screen. @param {Group[]} changed */
  setGroups(changed) {
    const { additions, places } = this.#fitted.peek();
    const groups = withDistinctNames(withChanged(additions.groups, changed, places));
    this.put({ ...additions, groups });
  }

  /** Replaces the sentences that are on screen. @param {Sentence[]} changed */
  setSentences(changed) {
    const { additions, places } = this.#fitted.peek();
    this.put({ ...additions, sentences: withChanged(additions.sentences, changed, places) });
  }

  /** Takes up those of a scene or a recording that are new. @param {Sentence[]} added */
  addSentences(added) {
    const old = this.sentences.peek();
    const fresh = added.filter(({ text }) => !old.some((sentence) => sentence.text === text));
    if (fresh.length) this.setSentences([...old, ...fresh]);
  }

  /** @param {Additions["maps"]} maps */
  setMaps(maps) {
    this.put({ ...this.#fitted.peek().additions, maps });
  }
}
