/** What there is to present. */
import { html } from "lit-html";
import { siteUrl } from "../../formats/link.js";
import { say } from "../../locales/say.js";
import { fitPoints, HOME_CAMERA, project } from "../../plot/camera.js";
import { paintPaths } from "../../plot/scatter.js";
import { liveCanvas } from "../../ui/canvas.js";
import { thumbnail } from "../gallery/thumbnail.js";
import { keepers } from "../kept-work/keeper.js";
import { scenesOf } from "../scenes/scenes.js";
import { labelColoring } from "../shared/coloring.js";

export { default as styles } from "./dialog.css";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Paint } from "../../ui/canvas.js" */

/** The site's talks, each with the gallery set that is its picture. */
const TALKS = { short: "unequal", lecture: "clothes", course: "globe" };
const SLIDES = html`<svg viewBox="0 0 48 32" aria-hidden="true"><path d="M7 9h27v19H7zM11 6h26v18M15 3h25v17M20.5 15v7M17 18.5h7"/></svg>`;

/**
 * @param {Lab} lab
 * @returns {() => Paint | null}
 */
function mapInHand(lab) {
  const colors = labelColoring(lab);
  return () => {
    const map = lab.state.map.value;
    const theme = lab.view.theme.value;
    const look = { coloring: colors.value, selection: new Set(), theme, radius: 1.6 };
    if (!map) return null;
    return (context, width, height) => {
      const fit = fitPoints(map.positions, map.settings.dims, width + 14, height + 14);
      paintPaths(context, project(map.positions, fit, HOME_CAMERA, width, height), look);
    };
  };
}

/** @type {import("../shared/component.js").Component} */
export default function talks(lab, scope) {
  const scenes = scenesOf(lab);
  /** @param {() => Paint | null} paint */
  function picture(paint) {
    const canvas = liveCanvas(scope, "", paint);
    canvas.setAttribute("aria-hidden", "true");
    return canvas;
  }
  /** A browser gives the full screen only while it is still answering the click. */
  function present() {
    lab.show("");
    lab.view.presenting.value = true;
  }
  /** @param {string} file */
  function presentTalk(file) {
    present();
    lab.tell(scenes.open(lab.mode === "page" ? file : siteUrl(file)));
  }
  function presentOwn() {
    const keeper = keepers.get(lab);
    const kept = keeper?.store.ofKind("talk")[0];
    const isInHand = scenes.list.peek().length > 0 && !scenes.address.peek();
    if (!isInHand && !kept) return lab.show("scenes");
    present();
    if (isInHand) scenes.show(0);
    else if (keeper && kept) lab.tell(keeper.open(kept));
  }
  /**
   * @param {string} name
   * @param {unknown} drawing
   * @param {() => void} choose
   */
  const card = (name, drawing, choose) =>
    html`<div><div>${drawing}</div><button type="button" @click=${choose}>${say(`talk.${name}.title`)}</button>
      <p class="small soft">${say(`talk.${name}.about`)}</p></div>`;
  const cards = [
    card("map", picture(mapInHand(lab)), present),
    ...Object.entries(lab.hasSite ? TALKS : {}).map(([name, data]) =>
      card(
        name,
        picture(() => thumbnail(data, lab.view.theme.value)),
        () => presentTalk(`${name}.json`),
      ),
    ),
    card("own", SLIDES, presentOwn),
  ];
  return () => html`<div class="talks">${cards}</div><p class="small soft">${say("talk.how")}</p>`;
}
