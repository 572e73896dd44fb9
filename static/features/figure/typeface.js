/** Figures have the lab's own face, so that none depends on the fonts of a machine. */
import { signal } from "@preact/signals-core";
import { TYPEFACE } from "#assets";
import { assetUrl, fetchBlob } from "../../engine/assets.js";
import { say } from "../../locales/say.js";
import { dataUrl } from "../../ui/download.js";

const FAMILY = "IBM Plex Sans";
const WEIGHTS = "100 700";

/** The rule that carries the face in an SVG, once it has come. A notebook has none to fetch. */
export const fontFaceRule = signal("");

export async function loadTypeface() {
  if (!TYPEFACE || fontFaceRule.peek()) return;
  const file = await fetchBlob(assetUrl(TYPEFACE), say("download.the_typeface"));
  const face = new FontFace(FAMILY, await file.arrayBuffer(), { weight: WEIGHTS });
  document.fonts.add(await face.load());
  const address = await dataUrl(file, "font/woff2");
  fontFaceRule.value = `@font-face{font-family:"${FAMILY}";font-weight:${WEIGHTS};src:url(${address})}`;
}
