import { signal } from "@preact/signals-core";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** Whether the reader's system asks for a dark theme. */
export const isDark = signal(prefersDark.matches);
prefersDark.addEventListener("change", ({ matches }) => {
  isDark.value = matches;
});
