/** By their text, so that all the elements on a page share each. @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/**
 * A host page's policy may forbid a style element, but never a sheet that a script makes.
 * @param {string} styles
 */
export function sheetOf(styles) {
  let sheet = sheets.get(styles);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    sheets.set(styles, sheet);
  }
  return sheet;
}

/**
 * Adds styles after those that a root has, once.
 * @param {ShadowRoot} root
 * @param {string} styles
 */
export function adoptStyles(root, styles) {
  const sheet = sheetOf(styles);
  if (!root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
