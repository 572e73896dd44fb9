/** Starts Pyodide, and passes the page's requests to it. */
import { LOCK_FILE, ON_DEMAND, RUNTIME } from "#runtime";
import { download } from "./downloads.js";
import { hdf5Reader } from "./hdf5.js";
import { CannotStart } from "./protocol.js";
import { hostSessions } from "./sessions.js";
import { warmUp } from "./warm-up.js";

/** @import { FromPython, RuntimeFiles, ToPython } from "./protocol.js" */

/** @param {string} path */
const urlOf = (path) => new URL(path, import.meta.url).href;
const files = /** @type {RuntimeFiles} */ (
  Object.fromEntries(
    Object.entries(RUNTIME).map(([name, { path, bytes }]) => [name, { url: urlOf(path), bytes }]),
  )
);

/** @type {ReturnType<typeof hostSessions>} */
let answer;
let lastAsked = 0;

/**
 * @param {FromPython & { holdsLock?: boolean }} message
 * @param {ArrayBuffer[]} [transfer]
 */
const post = (message, transfer = []) => self.postMessage(message, { transfer });

/**
 * @param {string} stage
 * @param {number} share
 */
const report = (stage, share) => post({ type: "loading", progress: { stage, share } });

/** An import can't wait for a promise, and a worker may block. @param {string} url */
function fetchAtOnce(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function boot() {
  let reported = -1;
  const { responses, done } = download(files, (share) => {
    if (share - reported < 0.02 && share < 1) return;
    reported = share;
    report(share < 1 ? "python.downloading" : "python.starting", 0.8 * share);
  });
  /** @param {{ url: string }} file */
  const bytesOf = async ({ url }) => new Uint8Array(await (await fetch(url)).arrayBuffer());
  // Pyodide fetches by address, and hangs if that fails. It gets the downloads checked above.
  const networkFetch = self.fetch;
  self.fetch = async (resource, options) => {
    const response = await (responses.get(String(resource)) ?? networkFetch(resource, options));
    if (String(resource) === files.library.url)
      return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    const wasm = "application/wasm";
    const mistyped =
      resource.toString() === files.wasm.url && response.headers.get("Content-Type") !== wasm;
    return mistyped ? new Response(response.body, { headers: { "Content-Type": wasm } }) : response;
  };

  const starting = (async () => {
    await responses.get(files.glue.url); // So that the imports find it in the HTTP cache.
    /** @type {typeof import("pyodide")} */
    const { loadPyodide } = await import(files.loader.url);
    const indexURL = new URL(".", files.wasm.url).href;
    return loadPyodide({
      indexURL,
      packageBaseUrl: indexURL,
      stdLibURL: files.library.url,
      lockFileContents: JSON.stringify(LOCK_FILE),
    });
  })();
  starting.catch(() => {}); // A failed download explains itself better, so it is awaited first.
  await done;
  const pyodide = await starting;

  report("python.numpy", 0.88);
  // Importing makes many objects and no garbage, so collecting meanwhile is wasted work.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  const archives = pyodide.pyimport("archives");
  archives.unpack(await bytesOf(files.numpy));
  archives.unpack(await bytesOf(files.engine));
  archives.offer((/** @type {string} */ name) => fetchAtOnce(urlOf(ON_DEMAND[name])));
  pyodide.registerJsModule("page_hdf5", hdf5Reader);
  report("python.engine", 0.93);
  answer = hostSessions(pyodide);
  gc.freeze();
  gc.enable();
  self.fetch = networkFetch;
}

/**
 * @param {unknown} value
 * @returns {ArrayBuffer[]}
 */
function buffersIn(value) {
  if (ArrayBuffer.isView(value)) return [/** @type {ArrayBuffer} */ (value.buffer)];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

/**
 * A worker that is killed sends no event, but it does drop its locks.
 * @param {string} name
 * @returns {Promise<boolean>} false where locks are not allowed
 */
function holdForLife(name) {
  return new Promise((resolve) => {
    if (!navigator.locks) return resolve(false);
    navigator.locks
      .request(name, () => new Promise(() => resolve(true)))
      .catch(() => resolve(false));
  });
}

// It starts at once. How that went is told when the page is there to hear it.
const booting = boot();
booting.catch(() => {});

self.onmessage = async (
  /** @type {MessageEvent<{ type: "hello", lock: string } | ToPython>} */ { data },
) => {
  try {
    await booting;
    if (data.type === "hello") {
      post({ type: "live", holdsLock: await holdForLife(data.lock) });
      lastAsked = performance.now();
      await warmUp(answer, () => performance.now() - lastAsked);
    } else {
      const isRunning = Number.isNaN(lastAsked) || ("op" in data && data.op === "advance");
      lastAsked = isRunning ? Number.NaN : performance.now();
      const reply = await answer(data);
      if (reply) post(reply, [...new Set(buffersIn(reply))]);
    }
  } catch (error) {
    const values = { cause: /** @type {Error} */ (error).message };
    const message =
      error instanceof CannotStart ? error.reason : { code: "python.crashed", values };
    post({ type: "dead", message });
  }
};
