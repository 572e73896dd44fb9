/** The lesson's script. Its figures are plain elements, declared in learn.html. */
import "../element.js";
import { keepOffline } from "../page/offline.js";
import { DistanceHistogram } from "./distance-histogram.js";

customElements.define("distance-histogram", DistanceHistogram);
document.querySelector(".fallback")?.remove();
addEventListener("load", keepOffline);
