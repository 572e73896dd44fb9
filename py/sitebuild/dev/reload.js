/** Reloads the page after each good build, and covers it with the message of one that failed. */
const ownBuild = new URL(import.meta.url).searchParams.get("build");

const overlay = document.createElement("pre");
overlay.style.cssText = `position: fixed; inset: 0; z-index: 2147483647; margin: 0; padding: 2em;
  overflow: auto; white-space: pre-wrap; background: #200; color: #fdd`;

// A browser allows few connections to one host, so a frame leaves this to the page round it.
if (window === top) {
  new EventSource("/dev/events").onmessage = ({ data }) => {
    const { build, failure } = JSON.parse(data);
    if (build !== ownBuild) location.reload();
    overlay.textContent = failure;
    if (failure) document.body.append(overlay);
  };
}
