/** Offers each figure of the lesson to readers' own pages. */
import { say } from "../../locales/say.js";

/** @param {(element: Element) => void} embed */
export function addEmbedButtons(embed) {
  for (const element of document.querySelectorAll("figure > tsne-lab")) {
    const button = document.createElement("button");
    Object.assign(button, { type: "button", textContent: say("lesson.embed") });
    button.addEventListener("click", () => embed(element));
    element.parentElement?.querySelector("figcaption")?.append(" ", button);
  }
}
