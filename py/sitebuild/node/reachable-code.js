/**
 * Usage: reachable-code.js SCRIPT. Prints all the code that a script can run, without comments.
 * The output changes only when an edit could change what the script does, so it is a cache key.
 */
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [process.argv[2]],
  bundle: true,
  write: false,
  format: "esm",
  platform: "node",
  minifyWhitespace: true,
  // Pyodide is keyed by its version. The other two are the page's wording and its addresses.
  external: ["pyodide", "*/en.json", "#assets"],
});
process.stdout.write(outputFiles[0].text);
