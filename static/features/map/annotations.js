/** All that is written or pictured on a map. A default embed has none of it, so it comes on demand. */
import { GlyphLayout } from "../../plot/glyph-layout.js";
import { paintGlyphs } from "../../plot/paint-glyphs.js";
import { sentenceLayout } from "./typed-sentences.js";

/** @import { Frame } from "../../model/recipe.js" */
/** @import { Projected } from "../../plot/camera.js" */
/** @import { Glyphs } from "../../plot/glyphs.js" */
/** @import { Look } from "../../plot/scatter.js" */
/**
 * @typedef {(context: CanvasRenderingContext2D, points: Projected, look: Look, underNames: () => void) => boolean} Annotate
 *   true asks for another frame
 */

/**
 * @param {import("../../session/lab.js").Lab} lab
 * @param {number} map
 * @returns {(frame: Frame, glyphs: Glyphs) => Annotate}
 */
export function annotator(lab, map) {
  const layout = new GlyphLayout();
  return (frame, glyphs) => {
    const placeSentences = sentenceLayout(lab, frame, map, glyphs.size);
    return (context, points, look, underNames) => {
      const typed = placeSentences(points, look);
      paintGlyphs(
        context,
        points,
        layout.place(points, look, glyphs, typed.room),
        look,
        underNames,
      );
      return typed.paint(context);
    };
  };
}
