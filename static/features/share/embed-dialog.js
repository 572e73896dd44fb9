/** Asks where a map is going, and gives the one thing that works there. */
import { signal } from "@preact/signals-core";
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { mount } from "../../ui/component.js";
import { perLab } from "../shared/per-lab.js";
import { choiceCards } from "./choice-cards.js";
import { ofFilm } from "./embed-film.js";
import { inPage } from "./embed-in-page.js";

export { default as styles } from "./share.css";

/** @typedef {"scripts" | "iframe" | "pictures" | "slides"} Place */

/** @type {Place[]} */
const PLACES = ["scripts", "iframe", "pictures", "slides"];

/** The answer lasts for the visit, as a post often has several maps. */
const placeOf = perLab(() => signal(/** @type {Place | ""} */ ("")));

/** @type {import("../shared/component.js").Component} */
export default function embed(lab) {
  lab.pause();
  const place = placeOf(lab);
  const page = inPage(lab, () => place.value === "scripts");
  const forms = { scripts: page, iframe: page, pictures: ofFilm("gif"), slides: ofFilm("mp4") };
  const cards = PLACES.map((name) => ({
    title: say(`embed.place.${name}`),
    about: say(`embed.place.${name}.such_as`),
    isChosen: () => place.value === name,
    choose: () => (place.value = name),
  }));
  return () => html`<section><h3>${say("embed.where")}</h3>${choiceCards(say("embed.where"), cards)}</section>
    ${place.value ? mount(lab, forms[place.value]) : nothing}`;
}
