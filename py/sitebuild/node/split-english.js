/**
 * Keeps out of the first screen the sentences that only code loaded on demand can say.
 * They make up half of the catalogue, and an embed's size is counted in kilobytes.
 */
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";

const CATALOGUE = resolve("static/locales/en.json");
export const LATER = "later-english";

/**
 * Tells whether some scripts could say a code: they have it whole, or its start and end in a template.
 * @param {string[]} paths
 */
function namedIn(paths) {
  const text = paths.map((path) => readFileSync(path, "utf8")).join("\n");
  const templates = [...text.matchAll(/`(\w+\.[\w.]*)\$\{(?:[^{}`]*\}([\w.]*)`)?/g)];
  return (/** @type {string} */ whole) => {
    const [code] = whole.split("@");
    const fits = (/** @type {string[]} */ [, start, end = ""]) =>
      code.startsWith(start) && code.endsWith(end);
    return text.includes(`"${code}"`) || templates.some(fits);
  };
}

/**
 * A script, and all that loads with it.
 * @param {import("esbuild").Metafile["inputs"]} inputs
 * @param {string} entry
 */
function loadedWith(inputs, entry) {
  const paths = new Set([entry]);
  for (const path of paths)
    for (const found of inputs[path]?.imports ?? [])
      if (found.kind === "import-statement") paths.add(found.path);
  return paths;
}

/**
 * The plugin loads the catalogue in part. Importing `LATER` adds the rest, and `needsLater` tells which scripts must.
 * @param {import("esbuild").Metafile["inputs"]} inputs of a build that has the whole catalogue
 * @param {string} entry the first screen's script
 * @returns {{ plugin: import("esbuild").Plugin, needsLater(path: string): boolean }}
 */
export function splitEnglish(inputs, entry) {
  const first = loadedWith(inputs, entry);
  const scripts = Object.keys(inputs).filter((path) => /^(static|build)\/.*\.js$/.test(path));
  const isEarly = namedIn(scripts.filter((path) => first.has(path)));
  const isLate = namedIn(scripts.filter((path) => !first.has(path)));
  const entries = Object.entries(JSON.parse(readFileSync(CATALOGUE, "utf8")));
  const later = new Set(entries.map(([code]) => code).filter((c) => isLate(c) && !isEarly(c)));
  /** @param {boolean} isLater */
  const part = (isLater) =>
    JSON.stringify(Object.fromEntries(entries.filter(([code]) => later.has(code) === isLater)));
  /** @param {string} path */
  const needsLater = (path) => {
    const loaded = loadedWith(inputs, relative(".", path));
    return [...later].some(namedIn(scripts.filter((own) => loaded.has(own) && !first.has(own))));
  };
  /** @param {import("esbuild").PluginBuild} plugin */
  const setup = (plugin) => {
    plugin.onLoad({ filter: /locales.en\.json$/ }, () => ({
      contents: part(false),
      loader: "json",
    }));
    plugin.onResolve({ filter: RegExp(`^${LATER}$`) }, () => ({ path: LATER, namespace: LATER }));
    plugin.onLoad({ filter: /./, namespace: LATER }, () => ({
      contents: `import english from ${JSON.stringify(CATALOGUE)} with { type: "json" };
        Object.assign(english, ${part(true)});`,
      resolveDir: ".",
    }));
  };
  return { plugin: { name: "split-english", setup }, needsLater };
}
