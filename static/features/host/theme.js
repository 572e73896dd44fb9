/** Keeps an element's theme in step with its settings, its reader's system and its host page. */
import { computed, signal } from "@preact/signals-core";
import { themeWith } from "../../plot/palette.js";
import { isDark } from "../../ui/preferences.js";
import { host } from "./host.js";
import { styleAround, styleAsked, styleProbe } from "./host-style.js";

/** @import { Lab } from "../../session/lab.js" */
/** @import { Scope } from "../../ui/component.js" */

/**
 * @param {Lab} lab
 * @param {Scope} scope
 * @param {HTMLElement} element
 * @returns {() => void} looks at the host page again
 */
export function followTheme({ state, view }, scope, element) {
  const root = /** @type {ShadowRoot} */ (element.shadowRoot);
  const probe = styleProbe();
  const sheet = new CSSStyleSheet();
  const looks = signal(0);
  const lookAgain = () => {
    looks.value++;
  };
  root.prepend(probe);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  scope.listen(probe, "transitionend", lookAgain);
  scope.onClose(() => {
    probe.remove();
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  });

  const chosen = computed(() => state.settings.value.theme);
  const isBare = computed(() => state.settings.value.bare);
  scope.watch(() => {
    looks.value;
    const around = isBare.value ? (host.value?.around ?? styleAround(element)) : {};
    const taken = chosen.value === "auto" ? around : { font: around.font };
    const dark = chosen.value === "auto" ? isDark.value : chosen.value === "dark";
    const theme = themeWith({ ...taken, ...host.value?.asked, ...styleAsked(probe) }, dark);
    if (JSON.stringify(theme) !== JSON.stringify(view.theme.peek())) view.theme.value = theme;
  });
  scope.watch(() => {
    sheet.replaceSync(".frame {}");
    const { style } = /** @type {CSSStyleRule} */ (sheet.cssRules[0]);
    for (const [name, value] of Object.entries(view.theme.value)) {
      if (typeof value === "string") style.setProperty(`--${name}`, value);
    }
  });
  return lookAgain;
}
