/**
 * Keeps out of the first screen the sentences that only code loaded on demand can say.
 * They make up half of the catalogue, and an embed's size is counted in kilobytes.
 */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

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
 * A plugin that loads the catalogue in part. Importing `LATER` adds the rest.
 * @param {import("esbuild").Metafile["inputs"]} inputs of a build that has the whole catalogue
 * @param {string} entry the first screen's script
 * @returns {import("esbuild").Plugin}
 */
export function splitEnglish(inputs, entry) {
  const first = new Set([entry]);
  for (const path of first)
    for (const found of inputs[path]?.imports ?? [])
      if (found.kind === "import-statement") first.add(found.path);
  const scripts = Object.keys(inputs).filter((path) => /^(static|build)\/.*\.js$/.test(path));
  const isEarly = namedIn(scripts.filter((path) => first.has(path)));
  const isLate = namedIn(scripts.filter((path) => !first.has(path)));
  const entries = Object.entries(JSON.parse(readFileSync(CATALOGUE, "utf8")));
  /** @param {boolean} isLater */
  const part = (isLater) =>
    JSON.stringify(
      Object.fromEntries(entries.filter(([code]) => (isLate(code) && !isEarly(code)) === isLater)),
    );
  return {
    name: "split-english",
    setup(plugin) {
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
    },
  };
}
