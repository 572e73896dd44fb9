/** The lesson's script. Its figures are plain elements, declared in learn.html. */
import "../element.js";
import { keepOffline } from "../page/offline.js";
import { DistanceHistogram } from "./distance-histogram.js";
import { KernelCurves } from "./kernel-curves.js";

customElements.define("distance-histogram", DistanceHistogram);
customElements.define("kernel-curves", KernelCurves);
document.querySelector("#address")?.append(location.origin + location.pathname);
document.querySelector(".fallback")?.remove();
addEventListener("load", keepOffline);
