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
