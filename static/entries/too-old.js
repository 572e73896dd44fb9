// Runs before all else, in whatever browser there is. The element's style needs the first of these
// (Safari 16.4), its scenes the second (Firefox 115), and its colours the third (Chrome 111).
if (
  !(
    "adoptedStyleSheets" in document &&
    "with" in [] &&
    CSS.supports("color", "color-mix(in srgb, red, red)")
  )
) {
  const tell = () => {
    document.querySelectorAll(".fallback, tsne-lab").forEach((place) => {
      place.textContent =
        "This browser is too old for t-SNE Lab. It needs Safari 16.4, Firefox 115 or Chrome 112, or later.";
    });
  };
  tell();
  document.addEventListener("DOMContentLoaded", tell);
}
