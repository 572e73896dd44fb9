/** The Python lines that repeat a run, with tsnelab or with the method's usual library. */
import { DATA_SETS } from "#catalogue";
import { PANELS } from "#panels";
import { say } from "../../locales/say.js";
import { holds } from "../../model/conditions.js";
import { layerOf } from "../../model/layers.js";
import { galleryOptions, readingOf } from "../../model/settings.js";
import { fileName, PASTED } from "../../session/table-files.js";

/** @import { Argument } from "#panels" */
/** @import { OwnData } from "../../model/recipe.js" */
/** @import { Settings } from "../../model/settings.js" */

/**
 * A JSON string is a Python string too, so a file's name can't become code.
 * @param {unknown} value
 * @returns {string}
 */
function literal(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${literal(key)}: ${literal(item)}`)
    .join(", ")}}`;
}

/**
 * Leaves out whatever is `undefined`.
 * @param {string} name
 * @param {unknown[]} values
 * @param {Record<string, unknown>} options
 */
function call(name, values, options) {
  const named = Object.entries(options).filter(([, value]) => value !== undefined);
  const all = [...values.map(literal), ...named.map(([key, value]) => `${key}=${literal(value)}`)];
  return all.join("").length < 50
    ? `${name}(${all.join(", ")})`
    : `${name}(\n    ${all.join(",\n    ")},\n)`;
}

/**
 * @param {unknown} value
 * @param {unknown} standard
 */
const unless = (value, standard) => (value === standard ? undefined : value);

/**
 * Whether the rows are in no file that Python could be given, as a model's vectors are.
 * @param {Settings} settings
 * @param {OwnData | null} own
 */
export const needsDataFile = (settings, own) =>
  (!!own && !settings.src && (!own.source || own.source.files[0].type === PASTED)) || !!own?.model;

/**
 * The table's files, and how they were read.
 * @param {Settings} settings
 * @param {OwnData | null} own
 */
function readingArguments(settings, own) {
  const source = settings.src ? null : own?.source;
  const names =
    source?.files.map(({ name }) => name) ??
    [settings.src, settings.metadata].filter(Boolean).map(fileName);
  // The table goes first.
  names.sort((a, b) => Number(b === own?.name) - Number(a === own?.name));
  const { prepare = "auto", missing = "auto" } = source ?? settings;
  const hasGaps = own?.notes?.some(({ code }) => code.startsWith("table.missing_"));
  const { text: _, labels = [], ...reading } = source?.reading ?? readingOf(settings);
  const roles = { ...Object.fromEntries(labels.map((name) => [name, "label"])), ...reading.roles };
  const options = {
    ...reading,
    roles: Object.keys(roles).length ? roles : undefined,
    prepare,
    missing: hasGaps ? missing : undefined,
  };
  return { paths: names, options };
}

/**
 * @param {Settings} settings
 * @param {OwnData | null} own
 * @returns {[string, string]} an import, and the line that makes X
 */
function dataLines(settings, own) {
  if (DATA_SETS[settings.data]) {
    const load = call(
      "datasets.load",
      [settings.data],
      DATA_SETS[settings.data].is_real ? {} : galleryOptions(settings),
    );
    return ["from tsnelab import datasets", `X = ${load}.features`];
  }
  if (needsDataFile(settings, own))
    return [
      "import numpy as np",
      `X = np.loadtxt("data.csv", delimiter=",", ndmin=2)  # ${say("save.your_rows")}`,
    ];
  const { paths, options } = readingArguments(settings, own);
  // With more than its metadata beside the table, all are one argument.
  const load = call("read_table", paths.length > 2 ? [paths] : paths, options);
  return ["from tsnelab import read_table", `X = ${load}.features`];
}

/**
 * A map made elsewhere can't be made again, so these read it from its file and judge it.
 * @param {Settings} settings
 * @param {OwnData | null} own
 */
function givenMapLines(settings, own) {
  if (needsDataFile(settings, own)) return "";
  const { paths, options } = readingArguments(settings, own);
  const { text } = own?.source?.reading ?? readingOf(settings);
  const judged = { text, metric: unless(settings.metric, "euclidean"), pca: settings.pca };
  const made = call("make_map", [paths.length > 1 ? paths : paths[0]], { ...options, ...judged });
  return ["from tsnelab import make_map", "", `m = ${made}`, "m.scores()"].join("\n");
}

/**
 * @param {Argument} argument
 * @param {Settings} settings
 * @returns {unknown} undefined if it is left out
 */
function argumentValue(argument, settings) {
  const special = argument.cases?.find(([condition]) => holds(condition, settings));
  if (special) return special[1] ?? undefined;
  const value =
    settings[argument.setting ?? /** @type {import("#settings").SettingName} */ (argument.name)];
  const more = argument.more ? settings[argument.more] : [];
  if (Array.isArray(more) && more.length) return [value, ...more];
  if (argument.least) return Math.max(Number(value), argument.least);
  return literal(value) === literal(argument.default) ? undefined : value;
}

/**
 * @param {Settings} settings one map's
 * @param {number} steps
 * @param {OwnData | null} own
 * @param {{ points: number } & import("../../model/layers.js").Layered} size
 */
export function pythonLines(settings, steps, own, size) {
  const { points } = size;
  const layer = layerOf(size, settings.layer);
  const dimensions = layer?.width ?? size.dimensions;
  const { shuffle, pca, metric, algorithm } = settings;
  const [dataImport, load] = dataLines(settings, own);
  const data = [
    "",
    load,
    ...(layer ? [`X = X[:, ${layer.first}:${layer.first + layer.width}]`] : []),
    ...(shuffle ? ["X = np.random.default_rng(0).permuted(X, axis=0)"] : []),
  ];
  const imports = [...new Set([shuffle ? "import numpy as np" : "", dataImport])].filter(Boolean);
  const hasPca = pca > 0 && pca < dimensions && metric !== "precomputed";
  const declared = PANELS[algorithm].export;
  if (!declared) return { ours: givenMapLines(settings, own) };
  const { estimator: name, module, library } = declared;
  const asRun = { ...settings, steps, pca: hasPca ? pca : 0 };
  /** @param {Argument[]} list */
  const given = (list) =>
    Object.fromEntries(
      list
        .map((argument) => [argument.name, argumentValue(argument, asRun)])
        .filter(([, value]) => value !== undefined),
    );
  const ours = call(name, [], given(declared.ours));
  const theirs = call(name, [], given(declared.theirs));
  const lacking = Object.keys(given(declared.lacking));
  return {
    library,
    ours: [...imports, `from tsnelab import ${name}`, ...data, `Y = ${ours}.fit_transform(X)`].join(
      "\n",
    ),
    theirs: [
      ...imports,
      ...(hasPca ? ["from sklearn.decomposition import PCA"] : []),
      `from ${module} import ${name}`,
      ...data,
      ...(hasPca ? [`X = PCA(${Math.min(pca, points)}, random_state=0).fit_transform(X)`] : []),
      ...(lacking.length ? [`# ${say("save.lacking", { names: lacking.join(", ") })}`] : []),
      `Y = ${theirs}.fit_transform(X)`,
    ].join("\n"),
  };
}
