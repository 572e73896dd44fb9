/**
 * By their text, so that all the elements on a page share each.
 * @type {Map<string, CSSStyleSheet>}
 */
const sheets = new Map();

/**
 * Adds styles after those that a root has, once. A host page's policy may forbid a style element,
 * but never a sheet that a script makes.
 * @param {ShadowRoot} root
 * @param {string} styles
 */
export function adoptStyles(root, styles) {
  let sheet = sheets.get(styles);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    sheets.set(styles, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
