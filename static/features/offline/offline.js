import { workerEngines } from "../../engine/worker-transport.js";
import { siteUrl } from "../../formats/link.js";

/** Has the site kept for use with no network: its pages now, and all of it once Python has run. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register(siteUrl("sw.js"));
  } catch {
    return; // Plain http, a sandbox or a private window: the site still works online.
  }
  const registration = await navigator.serviceWorker.ready;
  workerEngines.shared.status.subscribe(({ state }) => {
    if (state === "live") registration.active?.postMessage("keep everything");
  });
}
