/** The Python lines that repeat a run, with tsnelab or with the method's usual library. */
import { DATA_SETS } from "#catalogue";
import { say } from "../../locales/say.js";
import { galleryOptions, parseReading } from "../../model/settings.js";
import { fileName, PASTED } from "../../session/table-files.js";

/** @import { OwnData } from "../../model/recipe.js" */
/** @import { Settings } from "../../model/settings.js" */

/** A JSON string is a Python string too, so a file's name can't become code. @param {unknown} value @returns {string} */
function literal(value) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${literal(key)}: ${literal(item)}`)
    .join(", ")}}`;
}

/** Leaves out whatever is `undefined`. @param {string} name @param {unknown[]} values @param {Record<string, unknown>} options */
function call(name, values, options) {
  const named = Object.entries(options).filter(([, value]) => value !== undefined);
  const all = [...values.map(literal), ...named.map(([key, value]) => `${key}=${literal(value)}`)];
  return all.join("").length < 50
    ? `${name}(${all.join(", ")})`
    : `${name}(\n    ${all.join(",\n    ")},\n)`;
}

/** @param {unknown} value @param {unknown} standard */
const unless = (value, standard) => (value === standard ? undefined : value);

/** Whether the rows are in no file that Python could be given. @param {Settings} settings @param {OwnData | null} own */
export const needsDataFile = (settings, own) =>
  !!own && !settings.src && (!own.source || own.source.files[0].type === PASTED);

/** @param {Settings} settings @param {OwnData | null} own @returns {[string, string]} an import, and the line that makes X */
function dataLines(settings, own) {
  if (DATA_SETS[settings.data]) {
    const load = call(
      "datasets.load",
      [settings.data],
      DATA_SETS[settings.data].credit ? {} : galleryOptions(settings),
    );
    return ["from tsnelab import datasets", `X = ${load}.features`];
  }
  const source = settings.src ? null : own?.source;
  if (needsDataFile(settings, own))
    return [
      "import numpy as np",
      `X = np.loadtxt("data.csv", delimiter=",", ndmin=2)  # ${say("save.your_rows")}`,
    ];
  const names =
    source?.files.map(({ name }) => name) ??
    [settings.src, settings.metadata].filter(Boolean).map(fileName);
  if (names[1] === own?.name) names.reverse(); // The vectors go first.
  const { missing, standardize } = source ?? settings;
  const reading = source?.reading ?? parseReading(settings.reading);
  const roles = { ...own?.doubtful, ...reading.roles };
  const options = {
    ...reading,
    roles: Object.keys(roles).length ? roles : undefined,
    missing: unless(missing, "keep"),
    standardize: unless(standardize, false),
  };
  return ["from tsnelab import read_table", `X = ${call("read_table", names, options)}.features`];
}

/** @typedef {{ name: string, ours: string, theirs: string, module: string, library: string, lacking: string[] }} Calls */

/** @param {Settings} s @param {number} steps @param {number | undefined} pca @returns {Calls} */
function tsneCalls(s, steps, pca) {
  const shared = {
    n_components: unless(s.dims, 2),
    perplexity: s.perplexity,
    early_exaggeration: s.exaggeration,
    learning_rate: unless(s.learning_rate, "auto"),
    max_iter: steps,
    metric: unless(s.metric, "euclidean"),
    init: s.init === "given" ? "random" : s.init,
    angle: unless(s.theta, 0.5),
    random_state: s.seed,
  };
  const extras = {
    early_exaggeration_iter: unless(s.exaggeration_steps, 250),
    start_spread: unless(s.start_spread, 1e-4),
    warm_up_iter: unless(s.warm_up, 0),
    held_exaggeration: unless(s.held_exaggeration, 1),
    momentum: unless(s.momentum, 0.8),
    kernel: unless(s.kernel, "student"),
    tail: unless(s.tail, s.dims / 2),
    intrinsic: unless(s.intrinsic, false),
    intrinsic_target: s.intrinsic ? s.intrinsic_target : undefined,
  };
  const ours = call("TSNE", [], {
    ...shared,
    perplexity: s.more_perplexities.length ? [s.perplexity, ...s.more_perplexities] : s.perplexity,
    method: unless(s.method, "auto"),
    pca_components: pca,
    ...extras,
  });
  const theirs = call("TSNE", [], {
    ...shared,
    max_iter: Math.max(steps, 300),
    init: s.metric === "precomputed" ? "random" : s.init === "spectral" ? "pca" : shared.init,
    method: s.method === "exact" ? "exact" : undefined,
  });
  const lacking = Object.entries({
    ...extras,
    more_perplexities: s.more_perplexities[0],
    'init="spectral"': s.init === "spectral" || undefined,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name]) => name);
  return {
    name: "TSNE",
    ours,
    theirs,
    module: "sklearn.manifold",
    library: "scikit-learn",
    lacking,
  };
}

/** @param {Settings} s @param {number} _steps @param {number | undefined} pca @returns {Calls} */
function umapCalls(s, _steps, pca) {
  const shared = {
    n_neighbors: s.n_neighbors,
    n_components: unless(s.dims, 2),
    metric: unless(s.metric, "euclidean"),
    min_dist: s.min_dist,
    spread: unless(s.kernel_spread, 1),
    n_epochs: s.n_epochs,
    learning_rate: unless(s.first_rate, 1),
    negative_sample_rate: unless(s.negative_sample_rate, 5),
    repulsion_strength: unless(s.repulsion_strength, 1),
    init: s.init === "given" ? "random" : unless(s.init, "spectral"),
    random_state: s.seed,
  };
  const [ours, theirs] = [
    call("UMAP", [], { ...shared, pca_components: pca }),
    call("UMAP", [], shared),
  ];
  return { name: "UMAP", ours, theirs, module: "umap", library: "umap-learn", lacking: [] };
}

/** @type {Record<string, typeof tsneCalls>} */
const CALLS = { tsne: tsneCalls, umap: umapCalls };

/** @param {Settings} settings one map's @param {number} steps @param {OwnData | null} own @param {{ points: number, dimensions: number }} size */
export function pythonLines(settings, steps, own, { points, dimensions }) {
  const { shuffle, pca, metric, algorithm } = settings;
  const [dataImport, load] = dataLines(settings, own);
  const data = ["", load, ...(shuffle ? ["X = np.random.default_rng(0).permuted(X, axis=0)"] : [])];
  const imports = [...new Set([shuffle ? "import numpy as np" : "", dataImport])].filter(Boolean);
  const hasPca = pca > 0 && pca < dimensions && metric !== "precomputed";
  const { name, ours, theirs, module, library, lacking } = CALLS[algorithm](
    settings,
    steps,
    hasPca ? pca : undefined,
  );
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
