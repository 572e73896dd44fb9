/** Whether the browser has promised not to clear what the site keeps. Most refuse most sites. */
import { signal } from "@preact/signals-core";

export const isLasting = signal(false);

/** @param {"persisted" | "persist"} question `persist` asks for the promise, and may ask the user */
export async function askIfLasting(question) {
  // Only a secure page has `navigator.storage`.
  isLasting.value = !!(await navigator.storage?.[question]().catch(() => false));
}
