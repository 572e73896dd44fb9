import { computed, signal } from "@preact/signals-core";
import { isEdited } from "../../model/recipe.js";
import { SessionProxy } from "./session-proxy.js";

/** @import { Engine, Status } from "../../engine/client.js" */
/** @import { Recipe } from "../../model/recipe.js" */
/** @import { Archives } from "./session-proxy.js" */
/** @typedef {{ shared: Engine, another(): Engine }} Engines */

/** How long abandoned work may keep a Python busy before that Python is replaced. */
const PATIENCE_MS = { plain: 2000, edited: 500 };

/**
 * One element's hold on Python: none until it is needed, and then the shared one. Edited code gets
 * a Python to itself, so that it can neither reach nor freeze another element.
 */
export class PythonLease {
  #plain = signal(/** @type {SessionProxy | null} */ (null));
  #edited = signal(/** @type {SessionProxy | null} */ (null));
  #engines;
  #archives;
  /** @type {import("@preact/signals-core").ReadonlySignal<Status>} */
  status = computed(() => this.#plain.value?.engine.status.value ?? { state: "idle" });
  /** @type {import("@preact/signals-core").ReadonlySignal<Status>} */
  editedStatus = computed(() => this.#edited.value?.engine.status.value ?? { state: "idle" });

  /**
   * @param {Engines} engines
   * @param {Archives} archives
   */
  constructor(engines, archives) {
    this.#engines = engines;
    this.#archives = archives;
  }

  /**
   * Starts the Python for a recipe if need be. After a failure only `retry` does.
   * @param {Pick<Recipe, "edits">} recipe
   */
  proxyFor(recipe) {
    const slot = isEdited(recipe) ? this.#edited : this.#plain;
    const held = slot.peek();
    if (held) return held;
    const engine = isEdited(recipe) ? this.#engines.another() : this.#engines.shared;
    if (engine.status.peek().state !== "failed") engine.boot();
    const proxy = new SessionProxy(engine, this.#archives);
    slot.value = proxy;
    return proxy;
  }

  /** @param {boolean} isPlainToo whether the shared Python may be replaced */
  interrupt(isPlainToo) {
    this.#edited.peek()?.engine.interruptAfter(PATIENCE_MS.edited);
    if (isPlainToo) this.#plain.peek()?.engine.interruptAfter(PATIENCE_MS.plain);
  }

  giveMemoryBack() {
    this.#engines.shared.giveMemoryBack();
  }

  retry() {
    this.#plain.peek()?.engine.boot();
  }

  releaseEdited() {
    this.#edited.peek()?.engine.stop();
    this.#edited.value = null;
  }

  release() {
    this.releaseEdited();
    this.#plain.peek()?.close();
    this.#plain.value = null;
  }
}
