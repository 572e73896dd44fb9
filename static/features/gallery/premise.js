/** A gallery set's own sentence. It is apart, as it needs the words of every set. */
import { say } from "../../locales/say.js";

/** @type {import("../shared/component.js").Component} */
export default function premise({ state }) {
  return () => say(`data.${state.shown.value.data}.lesson`);
}
