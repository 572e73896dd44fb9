import { effect, untracked } from "@preact/signals-core";
import { html, noChange } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";

/** @import { Lab } from "../session/lab.js" */
/** @typedef {(lab: Lab, scope: Scope) => () => unknown} Component sets itself up, and returns its view */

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

  /** @param {EventTarget} target @param {string} type @param {(event: any) => void} listener */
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
  /** @type {[Lab, Component] | null} */
  #mounted = null;

  /** @param {Lab} lab @param {Component} component */
  render(lab, component) {
    if (this.#mounted?.[1] === component) return noChange;
    this.#mounted = [lab, component];
    return this.isConnected ? this.#open(lab, component) : noChange;
  }

  /** @param {Lab} lab @param {Component} component */
  #open(lab, component) {
    this.#scope.close();
    const view = untracked(() => component(lab, this.#scope));
    let first;
    let isFirst = true;
    this.#scope.watch(() => {
      // lit forgets to disconnect a directive that has returned another and then dropped it.
      const result = html`${view()}`;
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

/** Puts a component in a template. It renders again by itself, and costs nothing once it is gone. */
export const mount = directive(Mount);
