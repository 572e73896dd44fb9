/**
 * Breaks a text into lines, at spaces where it can.
 * @param {string} text
 * @param {number} room
 * @param {(text: string) => number} widthOf
 */
export function wrap(text, room, widthOf) {
  const lines = [""];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const pieces = widthOf(word) > room ? [...word] : [word];
    pieces.forEach((piece, k) => {
      const last = lines[lines.length - 1];
      const longer = last + (last && !k ? " " : "") + piece;
      if (last && widthOf(longer) > room) lines.push(piece);
      else lines[lines.length - 1] = longer;
    });
  }
  return lines;
}

/**
 * The same, cut short with an ellipsis.
 * @param {string} text
 * @param {number} room
 * @param {(text: string) => number} widthOf
 * @param {number} most lines
 */
export function wrapWithin(text, room, widthOf, most) {
  const lines = wrap(text, room, widthOf);
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
}

/** @type {OffscreenCanvasRenderingContext2D | null} */
let measurer = null;

/**
 * @param {string} font
 * @returns {(text: string) => number}
 */
export const ruler = (font) => (text) => {
  measurer ??= new OffscreenCanvas(1, 1).getContext("2d");
  if (measurer && measurer.font !== font) measurer.font = font;
  return measurer?.measureText(text).width ?? 0;
};
