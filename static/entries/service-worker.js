/**
 * Keeps one deployment whole in one cache, so that the site works with no network.
 * Pages come from the network when it answers, which is how a new deployment is picked up.
 */

/**
 * The build writes this above the script.
 * @type {{ build: string, pages: string[], shell: string[], rest: string[], optional: string[] }}
 */
const SITE = /** @type {any} */ (self).SITE;
/** @type {any} The DOM's types have no service worker scope. */
const worker = self;

const ROOT = worker.registration.scope;
/** Sites in other folders of this host have caches too. */
const PREFIX = `tsne-lab ${ROOT} `;
const CACHE = PREFIX + SITE.build;
const WANTS_EVERYTHING = `${ROOT}wants-everything`;
const PATIENCE_MS = 4000;

/** An asset's path holds its hash, so any cache's copy of it is right. @param {string} path */
async function keepAsset(path) {
  const cache = await caches.open(CACHE);
  if (await cache.match(ROOT + path)) return;
  const known = await caches.match(ROOT + path);
  await (known ? cache.put(ROOT + path, known) : cache.add(ROOT + path));
}

/** @param {string} path */
async function keepPage(path) {
  const response = await fetch(ROOT + path, { cache: "no-cache" });
  const text = await response.text();
  if (!text.includes(SITE.build)) throw new Error(`${path} is from another deployment.`);
  // A new response, as one that was redirected can't answer a navigation.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  await (await caches.open(CACHE)).put(ROOT + path, new Response(text, { headers }));
}

async function keepEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all(SITE.rest.map(keepAsset));
  await cache.put(WANTS_EVERYTHING, new Response());
}

/** The old deployment stays in charge until this one holds as much as it did. */
async function install() {
  await Promise.all([...SITE.pages.map(keepPage), ...SITE.shell.map(keepAsset)]);
  if (await caches.match(WANTS_EVERYTHING)) await keepEverything();
  await worker.skipWaiting();
}

/** The one before is kept for tabs that are still open on it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function page(request, path) {
  const kept = await caches.match(ROOT + path, { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([
    fresh.then(
      (response) => (response.status < 500 ? response : kept),
      () => kept,
    ),
    tooSlow,
  ]);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(keepEverything());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = request.url.slice(ROOT.length).split(/[?#]/)[0] || "index.html";
  if (SITE.pages.includes(path)) event.respondWith(page(request, path));
  else if (SITE.optional.includes(path))
    event.respondWith(
      keepAsset(path).then(
        () => caches.match(request.url),
        () => fetch(request),
      ),
    );
  else if (path.startsWith("assets/"))
    event.respondWith(caches.match(request.url).then((kept) => kept ?? fetch(request)));
};
