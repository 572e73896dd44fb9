import { effect, untracked } from "@preact/signals-core";
import { html, noChange } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";

/**
 * Sets itself up, and returns its view.
 * @template Context what it shows and acts on
 * @typedef {(context: Context, scope: Scope) => () => unknown} Component
 */

/** The effects and listeners that end when a component leaves the page. */
export class Scope {
  /** @type {(() => void)[]} */
  #closers = [];

  /** @param {() => void} close */
  onClose(close) {
    this.#closers.push(close);
  }

  /** @param {Parameters<typeof effect>[0]} action runs again whenever a signal that it reads changes */
  watch(action) {
    this.onClose(effect(action));
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener);
    this.onClose(() => target.removeEventListener(type, listener));
  }

  close() {
    for (const close of this.#closers.splice(0).reverse()) close();
  }
}

class Mount extends AsyncDirective {
  #scope = new Scope();
  /** @type {[unknown, Component<any>] | null} */
  #mounted = null;

  /**
   * @param {unknown} context
   * @param {Component<any>} component
   */
  render(context, component) {
    if (this.#mounted?.[1] === component) return noChange;
    this.#mounted = [context, component];
    return this.isConnected ? this.#open(context, component) : noChange;
  }

  /**
   * @param {unknown} context
   * @param {Component<any>} component
   */
  #open(context, component) {
    this.#scope.close();
    const view = untracked(() => component(context, this.#scope));
    let first;
    let isFirst = true;
    this.#scope.watch(() => {
      // lit forgets to disconnect a directive that has returned another and then dropped it, and
      // all that a list takes the place of. It does disconnect when one template replaces another.
      const shown = view();
      const result = Array.isArray(shown) ? html`<!-- list -->${shown}` : html`${shown}`;
      if (isFirst) first = result;
      else this.setValue(result);
      isFirst = false;
    });
    return first;
  }

  disconnected() {
    this.#scope.close();
  }

  reconnected() {
    if (this.#mounted) this.setValue(this.#open(...this.#mounted));
  }
}

/**
 * Puts a component in a template. It renders again by itself, and costs nothing once it is gone.
 * @type {<Context>(context: Context, component: Component<Context>) => unknown}
 */
export const mount = directive(Mount);
