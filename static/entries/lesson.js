/** The lesson's script. Its figures are plain elements, declared in learn.html. */
import "./element.js";
import { labOf } from "../app/lab-element.js";
import { languageFor, speakIn } from "../features/host/language.js";
import { DistanceHistogram } from "../features/lesson/distance-histogram.js";
import { addEmbedButtons } from "../features/lesson/embed-buttons.js";
import { KernelCurves } from "../features/lesson/kernel-curves.js";
import { keepOffline } from "../features/offline/offline.js";
import { lessonPage } from "../formats/link.js";

const { lang } = document.documentElement;
const wanted = languageFor(new URLSearchParams(location.search).get("lang"));
if (lang === "en" && wanted !== lang) location.replace(lessonPage(wanted) + location.hash);

speakIn(lang).finally(() => {
  customElements.define("distance-histogram", DistanceHistogram);
  customElements.define("kernel-curves", KernelCurves);
  addEmbedButtons((element) => labOf.get(element)?.show("embed"));
});
document.querySelector("#address")?.append(location.origin + location.pathname);
document.querySelector(".fallback")?.remove();
addEventListener("load", keepOffline);
