/**
 * Usage: bundle.js split|whole|inlined OUT ENTRY... Prints each entry's scripts, and the npm packages in them.
 * A whole script is one file, and leaves out whatever it would load on demand. An inlined one has it all.
 */

import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { build, transform } from "esbuild";
import { OLDEST } from "./oldest-browsers.js";
import { LATER, splitEnglish } from "./split-english.js";

const target = Object.entries(OLDEST).map(([browser, version]) => browser + version);

/** What a self-contained page needs, of that which others load on demand. */
const IN_THE_PLAYER = /map-look|present\/slide|\/(zoom|truth|premise|annotations|card)\./;

const [kind, outdir, ...entries] = process.argv.slice(2);
const ELEMENT = "static/entries/element.js";
const hasLater = kind === "split" && entries.includes("entries/element");

/** @type {import("esbuild").Plugin} */
const cssAsText = {
  name: "css-as-text",
  setup(plugin) {
    plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, "utf8"), {
        loader: "css",
        minify: true,
        target,
      });
      return { contents: code, loader: "text" };
    });
  },
};

/**
 * What a script imports besides its own imports.
 * @param {string} path
 */
function importsFor(path) {
  if (!english || path === resolve(ELEMENT)) return [];
  return english.needsLater(path) ? [LATER, resolve(ELEMENT)] : [resolve(ELEMENT)];
}

/** @type {import("esbuild").Plugin} */
const firstScreen = {
  name: "first-screen",
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, (found) => {
      const path = resolve(found.resolveDir, found.path);
      if (found.kind === "entry-point") return { path, pluginData: importsFor(path) };
      if (found.kind !== "dynamic-import" || kind === "inlined") return undefined;
      if (kind === "whole") return IN_THE_PLAYER.test(found.path) ? undefined : { external: true };
      // Each view shares other parts of the first screen, which would be cut into dozens of
      // files. If all of them import all of it, it stays in one.
      return { path, pluginData: importsFor(path) };
    });
    plugin.onLoad({ filter: /\.js$/ }, async ({ path, pluginData: needed = [] }) => {
      if (!needed.length) return undefined;
      const imports = needed.map((/** @type {string} */ name) => `import ${JSON.stringify(name)};`);
      return { contents: imports.join("") + (await readFile(path, "utf8")) };
    });
  },
};

/** @satisfies {import("esbuild").BuildOptions} */
const options = {
  entryPoints: entries.map((entry) => ({ in: `./static/${entry}.js`, out: basename(entry) })),
  outdir,
  entryNames: "[name]-[hash]",
  bundle: true,
  splitting: kind === "split",
  minify: true,
  format: "esm",
  target,
  charset: "utf8",
  legalComments: "none", // NOTICES.txt has them whole.
  metafile: true,
  plugins: [cssAsText],
};
const trial = hasLater && (await build({ ...options, write: false }));
const english = trial && splitEnglish(trial.metafile.inputs, ELEMENT);
const plugins = [...(english ? [english.plugin] : []), firstScreen, cssAsText];
const { metafile } = await build({ ...options, plugins });

const { outputs } = metafile;
/**
 * @param {string} path
 * @returns {string[]}
 */
const withImports = (path) => [
  basename(path),
  ...outputs[path].imports
    .filter(({ kind }) => kind === "import-statement")
    .flatMap((i) => withImports(i.path)),
];
const scripts = entries.map((entry) => {
  const path = Object.keys(outputs).find((key) => outputs[key].entryPoint === `static/${entry}.js`);
  return [basename(entry), [...new Set(withImports(String(path)))]];
});
const packages = Object.values(outputs)
  .flatMap(({ inputs }) => Object.keys(inputs))
  .flatMap(
    (path) => path.match(/node_modules\/(.*node_modules\/)?(@[^/]+\/)?[^/]+/)?.[0].slice(13) ?? [],
  );
console.log(
  JSON.stringify({ scripts: Object.fromEntries(scripts), packages: [...new Set(packages)] }),
);
