/**
 * Refuses names in the page's scripts and styles that the oldest browsers lack, by MDN's data.
 * esbuild sees to the syntax. Usage: check_browsers.js [FOLDER]
 */
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import { OLDEST } from "../py/sitebuild/node/oldest-browsers.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const ALLOWED = new Set([
  ...["text-wrap", "scrollbar-width"], // The page does without them.
  ...["user-select", "-webkit-slider-thumb", "-moz-range-thumb"], // Each browser gets its own spelling.
  ...["handle", "dispatch", "fetch"], // Python's, the editor's, and the worker's own.
  ...["union", "fallback"], // Valibot's, and not those of a Set or of a counter style.
  "ImageDecoder", // Without it, photos are decoded whole.
  "touches", // Read only from an event of a touch.
]);

/** @param {any} feature */
const isMissing = (feature) =>
  Object.entries(OLDEST).some(([browser, oldest]) =>
    [feature.__compat.support[browser]]
      .flat()
      .every(
        (entry) =>
          entry.prefix ||
          entry.flags ||
          entry.alternative_name ||
          Number(entry.version_removed) <= Number(oldest) ||
          !(Number.parseFloat(String(entry.version_added).replace("≤", "")) <= Number(oldest)),
      ),
  );

const interfaces = { ...data.api, ...data.webassembly.api, ...data.javascript.builtins };
/**
 * Types aren't known here, so a member is refused only if it is missing from all that have one of that name.
 * @type {Map<string, boolean>}
 */
const members = new Map();
for (const [name, feature] of Object.values(interfaces).flatMap(Object.entries)) {
  if (feature.__compat) members.set(name, isMissing(feature) && members.get(name) !== false);
}

/** @param {string} code */
function newInScript(code) {
  /** @type {string[]} */
  const found = [];
  /** A name that a file declares is its own. @type {Set<string>} */
  const declared = new Set(code.match(/(?<=(class|function|const|import \{[^}]*)\s)[A-Z]\w+/g));
  simple(parse(code, { ecmaVersion: "latest", sourceType: "module" }), {
    Identifier({ name }) {
      const feature = declared.has(name) ? null : interfaces[name];
      if (feature?.__compat && isMissing(feature)) found.push(name);
    },
    MemberExpression({ object, property, computed }) {
      if (computed || property.type !== "Identifier") return;
      const owner =
        object.type === "Identifier" && !declared.has(object.name) && interfaces[object.name];
      const feature = owner && (owner[`${property.name}_static`] ?? owner[property.name]);
      const isNew = feature?.__compat
        ? isMissing(feature)
        : members.get(property.name) && !ownNames.has(property.name);
      if (isNew) found.push(property.name);
    },
  });
  return found;
}

/** @param {string} code */
function newInStyle(code) {
  const text = code.replace(/\/\*.*?\*\//gs, "");
  const { properties, selectors, types, "at-rules": rules } = data.css;
  /** @type {[RegExp, Record<string, any>][]} */
  const kinds = [
    [/^\s*([a-z-]+):\s/gm, properties],
    [/::?([a-z-]+)/g, selectors],
    [/@([a-z-]+)/g, rules],
    [/[\s,(]([a-z-]+)\(/g, { ...types, ...types.color, ...types.image }],
  ];
  return kinds.flatMap(([pattern, features]) =>
    [...text.matchAll(pattern)]
      .map(([, name]) => name)
      .filter((name) => features[name]?.__compat && isMissing(features[name])),
  );
}

const folder = process.argv[2] ?? "static";
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
  /\.(js|css|ts)$/.test(name),
);
const texts = files.map((name) => readFileSync(join(folder, name), "utf8"));
/** Whatever the page's own objects, classes and types define. */
const ownNames = new Set(
  texts
    .join("\n")
    .match(
      /(?<=[{,;]\s+|^\s+(async |get )?|@property \{.*\} \[?)\w+(?=\??:|\(.*\) \{$| = |,|\]| \}| [a-z]|$)/gm,
    ),
);
const faults = files.flatMap((name, i) => {
  const found = name.endsWith(".js")
    ? newInScript(texts[i])
    : name.endsWith(".css")
      ? newInStyle(texts[i])
      : [];
  return [...new Set(found)]
    .filter((each) => !ALLOWED.has(each))
    .map((each) => `${join(folder, name)}: ${each}`);
});
if (faults.length) {
  console.error(`Too new for ${JSON.stringify(OLDEST)}:\n${faults.join("\n")}`);
  process.exit(1);
}
