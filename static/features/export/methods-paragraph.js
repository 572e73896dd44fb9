/** All that a paper must say for its map to be made again. */
import { DATA_SETS, METHODS, RULES, VERSION } from "#catalogue";
import { ofMethod, say } from "../../locales/say.js";
import { holds } from "../../model/conditions.js";
import { layerOf } from "../../model/layers.js";
import { uses } from "../../model/methods.js";
import { mapOf } from "../../model/recipe.js";
import { entriesOf, galleryOptions } from "../../model/settings.js";
import { choiceName, dataTitle, methodName, settingName } from "../shared/wording.js";

/** The sentences before the list tell of these. */
const TOLD = ["pca", "seed", "steps"];

/** The table reader's notes that tell of a change to the data. */
const PREPARING =
  /^(table\.(missing_|standardised|transposed|set_aside|percentages|fault)|prepare\.|methods\.|tenx\.|matrix\.mirrored|sparse\.graph|vector\.)/;

/**
 * @param {import("#settings").SettingName} name
 * @param {unknown} value
 */
function valueText(name, value) {
  if (typeof value === "boolean" || String(value) === "")
    return value === true ? say("methods.on") : say("methods.off");
  if (RULES[name].words?.includes(String(value))) return say(`methods.word.${name}.${value}`);
  return RULES[name].choices ? choiceName(String(value)) : String(value);
}

/**
 * @param {import("../../model/recipe.js").Frame} frame
 * @param {number} map
 */
export function methodsParagraph(frame, map) {
  const { data, origin, own } = frame;
  const { settings, used, step, isBaseline, isImported } = mapOf(frame, map);
  const { algorithm, pca, seed, metric, supervise } = settings;
  const layer = layerOf(data, settings.layer);
  const dimensions = layer?.width ?? data.dimensions;
  const isMatrix = metric === "precomputed";
  const made = !own && !DATA_SETS[settings.data].is_real ? entriesOf(galleryOptions(settings)) : [];
  /** @param {[import("#settings").SettingName, unknown][]} entries */
  const list = (entries) =>
    entries.map(([name, value]) => `${settingName(name)}: ${valueText(name, value)}`).join("; ");
  const values = { ...settings, ...used };
  const { idle } = METHODS[algorithm].wording;
  const names = METHODS[algorithm].settings.filter(
    (name) => !TOLD.includes(name) && !holds(idle[name], values) && uses(settings, name),
  );
  const ofData = [
    say(isMatrix ? "methods.distances" : "methods.data", {
      name: dataTitle(settings, data),
      points: data.points,
      dimensions,
    }),
    layer ? say("methods.layer", { name: layer.name }) : "",
    made.length ? say("methods.made_up", { list: list(made) }) : "",
    ...(data.notes ?? []).filter(({ code }) => PREPARING.test(code)).map((note) => say(note)),
    DATA_SETS[settings.data]?.standardised ? say("methods.standardised") : "",
    pca > 0 && pca < dimensions && !isMatrix
      ? say("methods.pca", { pca: Math.min(pca, data.points) })
      : say("methods.no_pca"),
  ];
  if (isImported) {
    const judged = say("methods.elsewhere", { version: VERSION });
    return [judged, ...ofData, `${list([["metric", metric]])}.`].filter(Boolean).join(" ");
  }
  const sentences = [
    ...ofData,
    isBaseline
      ? say("methods.baseline", { version: VERSION })
      : say(ofMethod("methods.run", algorithm), {
          method: methodName(frame, map),
          version: VERSION,
          step,
          seed: String(seed),
        }),
    isBaseline
      ? ""
      : say("methods.settings", {
          list: list(names.map((name) => [name, Reflect.get(values, name)])),
        }),
    used.tree && !isBaseline ? say(`methods.tree.${used.tree}`) : "",
    supervise && !isBaseline ? say("methods.supervised", { name: supervise }) : "",
    map && settings.align && !isBaseline ? say("methods.aligned") : "",
    origin && !isBaseline ? say("methods.history", { cause: say(`origin.${origin}`) }) : "",
  ];
  return sentences.filter(Boolean).join(" ");
}
