import { range } from "d3-array";
import { METHODS, RULES } from "#catalogue";
import { say } from "../../locales/say.js";
import { costOf } from "../../model/cost.js";
import { classesToSupervise } from "../../model/labels.js";
import { firstMade, reachOf, runsEdits } from "../../model/methods.js";
import { areSameEdits, dataOf, haveSameData, mapOf, recipeOf } from "../../model/recipe.js";
import {
  comparedName,
  differ,
  galleryOptions,
  LIVE_NAMES,
  mapPlans,
  OWN_DATA,
} from "../../model/settings.js";
import { LARGE_FROM, sampleSketches, withSketch } from "../sketches.js";

/** @import { Engine, Watch } from "../../engine/client.js" */
/** @import { Answer, Asked, Operations, RunStatus, ViewName } from "#protocol" */
/** @import { Data, Frame, Origin, Recipe } from "../../model/recipe.js" */
/** @typedef {(name: string, watch: Watch) => Promise<Uint8Array | undefined>} Archives gives a real data set's file */

const MOST_STEPS_IN_A_REQUEST = 500;
const FRAME_SECONDS = 0.012;
/** A jump to a step wants its end more than its frames, and painting competes for the processor. */
const JUMP_SECONDS = 0.1;

/** @param {Frame} frame */
const baselineOf = (frame) => frame.maps.slice(frame.used.length);

/**
 * Whether a change leaves one of a frame's runs alone, as it is only of another method's settings.
 * @param {Frame} from
 * @param {number} run
 * @param {Recipe} recipe
 */
function isUntouched(from, run, { settings, edits }) {
  const own = METHODS[mapOf(from, run).settings.algorithm].settings;
  const names = LIVE_NAMES.filter((name) => !RULES[name].engine || own.includes(name));
  return areSameEdits(from.edits, edits) && !differ(from.settings, settings, names);
}

/**
 * Turns recipes into frames, through a Python session. The page holds the truth, so after a
 * failure, a recording or a rewind, the session is rebuilt as far as the next request needs.
 */
export class SessionProxy {
  #session;
  #archives;
  /** @type {{ recipe: Recipe, data: Data, generation: number } | null} */
  #loaded = null;
  /** The maps that Python's runs are at. @type {Frame["maps"] | null} */
  #pythonsMaps = null;

  /**
   * @param {Engine} engine
   * @param {Archives} archives
   */
  constructor(engine, archives) {
    this.engine = engine;
    this.#session = engine.openSession();
    this.#archives = archives;
  }

  close() {
    this.#loaded = this.#pythonsMaps = null;
    this.#session.close();
  }

  /**
   * A new run, at step 0.
   * @param {Recipe} recipe
   * @param {Watch} watch
   * @returns {Promise<Frame>}
   */
  async open(recipe, watch) {
    const sample = recipe.own ? sampleSketches.get(recipe.own.features) : undefined;
    const { data, baseline } = await this.#overview(recipe, withSketch(watch, sample));
    if (recipe.own) sampleSketches.delete(recipe.own.features);
    const { input, columns, points } = data;
    const sketch = input && points >= LARGE_FROM ? { ...input, columns } : undefined;
    const status = await this.#start(recipe, 0, withSketch(watch, sketch));
    return this.#toFrame(status, recipe, data, baseline, runsEdits(recipe) ? "edit" : "");
  }

  /**
   * The data with its picture, and plain PCA's map if the recipe has one. Both are of its layer.
   * @param {Recipe} recipe
   * @param {Watch} watch
   */
  async #overview(recipe, watch) {
    const loaded = await this.#load(recipe, watch);
    const asked = { recipe: this.#forPython(recipe) };
    const { input, baseline } = await this.#session.call("overview", asked, watch);
    return {
      data: { ...loaded, input },
      baseline: recipe.settings.baseline ? [{ positions: baseline, loss: null }] : [],
    };
  }

  /**
   * The same map under other live settings or edits.
   * @param {Frame} from
   * @param {Recipe} recipe
   * @param {Watch} watch
   */
  async change(from, recipe, watch) {
    await this.#load(recipe, watch);
    const { data, baseline } =
      from.settings.layer === recipe.settings.layer
        ? { data: from.data, baseline: baselineOf(from) }
        : await this.#overview(recipe, watch);
    const isAtStart = !from.step && from.origin !== "drag";
    let status;
    if (isAtStart) status = await this.#start(recipe, 0, watch);
    else if (this.#pythonsMaps === from.maps)
      status = await this.#move("change", { recipe: this.#forPython(recipe) }, watch);
    else status = await this.#place(from, recipe, from.maps, true, watch);
    const hasEdits = runsEdits(recipe) || (!isAtStart && !areSameEdits(from.edits, recipe.edits));
    /** @type {Origin} */
    let origin = hasEdits ? "edit" : isAtStart ? "" : "morph";
    if (!from.step && !isAtStart) origin = "drag";
    return this.#toFrame(status, recipe, data, baseline, origin);
  }

  /**
   * The frame with points moved by hand.
   * @param {Frame} from
   * @param {Frame["maps"]} maps
   * @param {Watch} watch
   */
  async place(from, maps, watch) {
    await this.#load(from, watch);
    const status = await this.#place(from, from, maps, false, watch);
    return this.#toFrame(status, from, from.data, baselineOf(from), "drag");
  }

  /**
   * Up to `steps` frames that follow one.
   * @param {Frame} from
   * @param {number} steps
   * @param {boolean} isJump
   * @param {Watch} watch
   * @returns {Promise<Frame[]>}
   */
  async advance(from, steps, isJump, watch) {
    await this.#load(from, watch);
    let { used } = from;
    if (this.#pythonsMaps !== from.maps) {
      // A fresh run is repeated, which gives back its momentum, so that it goes on bit for bit.
      const isFresh = !from.origin || (!from.step && from.origin === "edit");
      ({ used } = await (isFresh
        ? this.#start(from, from.step, watch)
        : this.#place(from, from, from.maps, false, watch)));
    }
    this.#pythonsMaps = null;
    const { step, positions, losses } = await this.#session.call("advance", {
      steps: Math.min(steps, MOST_STEPS_IN_A_REQUEST),
      seconds: isJump ? JUMP_SECONDS * (from.data.points < LARGE_FROM ? 1 : 4) : FRAME_SECONDS,
    });
    const shared = { ...recipeOf(from), data: from.data, origin: from.origin, used };
    const size = positions.length / losses.length;
    const maps = Array.from(losses, (loss, k) => ({
      positions: positions.slice(k * size, (k + 1) * size),
      loss: Number.isNaN(loss) ? null : loss,
    }));
    const frames = range(0, maps.length, used.length).map((first, k) => ({
      ...shared,
      step: step + k,
      maps: [...maps.slice(first, first + used.length), ...baselineOf(from)],
    }));
    this.#pythonsMaps = frames[frames.length - 1].maps;
    return frames;
  }

  /**
   * The fresh run at a step, turned to lie as another frame does.
   * @param {Recipe} recipe
   * @param {number} step
   * @param {Frame} like
   * @param {Watch} watch
   */
  async turnedRun(recipe, step, like, watch) {
    await this.#load(recipe, watch);
    const { used } = await this.#start(recipe, step, watch);
    const positions = like.maps.map((map) => map.positions);
    const frame = await this.#session.call("turned", { like: positions });
    const turned = this.#toFrame({ frame, used }, recipe, like.data, baselineOf(like), "recording");
    this.#pythonsMaps = null;
    return turned;
  }

  /**
   * All that Python knows of a frame's data.
   * @param {Frame} frame
   * @param {Watch} watch
   * @returns {Promise<Data>}
   */
  async describe(frame, watch) {
    return (await this.#overview({ ...frame, edits: {} }, watch)).data;
  }

  /**
   * Asks about one of a frame's maps, and leaves the run as it is.
   * @template {ViewName} Name
   * @param {Frame} frame
   * @param {number} index
   * @param {Name} name
   * @param {Asked<Name>} asked
   * @param {Watch} watch
   */
  async view(frame, index, name, asked, watch) {
    await this.#load(frame, watch);
    const { run: map, positions, step } = mapOf(frame, index);
    const args = { recipe: this.#forPython(frame), name, map, positions, step, asked };
    return /** @type {Answer<Name>} */ (await this.#session.call("view", args, watch));
  }

  /**
   * @param {Recipe} recipe
   * @param {Watch} watch
   * @returns {Promise<Data>}
   */
  async #load(recipe, watch) {
    const { settings, own } = recipe;
    const { generation } = this.engine;
    if (recipe.settings !== this.#loaded?.recipe.settings)
      this.#session.reserve(costOf(recipe).bytes);
    if (this.#loaded?.generation === generation && haveSameData(this.#loaded.recipe, recipe)) {
      this.#loaded.recipe = recipeOf(recipe);
      return this.#loaded.data;
    }
    this.#loaded = this.#pythonsMaps = null;
    let data;
    if (own) {
      data = dataOf(own);
      const features = { values: own.features, dims: data.dimensions };
      const isStored = own.id && (await this.#session.call("load_stored", { id: own.id }, watch));
      const file_values = own.fileValues && { values: own.fileValues, dims: data.dimensions };
      const positions = own.positions && {
        values: own.positions,
        dims: own.positions.length / own.points,
      };
      const asked = { features, file_values, layers: own.layers, positions };
      if (!isStored) await this.#session.call("load_own", asked, watch);
    } else if (settings.data === OWN_DATA) throw new Error(say("notice.needs_own"));
    else {
      const archive = await this.#archives(settings.data, watch);
      const asked = { name: settings.data, options: galleryOptions(settings), archive };
      data = dataOf(await this.#session.call("load_gallery", asked, watch));
    }
    this.#loaded = { recipe: recipeOf(recipe), data, generation };
    return data;
  }

  /**
   * A recipe for the data that is loaded. Python is given labels only to supervise by.
   * @param {Recipe} recipe
   */
  #forPython({ settings, edits }) {
    const { supervise } = settings;
    const columns = this.#loaded?.data.columns ?? [];
    return {
      maps: mapPlans(settings),
      edits,
      align: settings.align,
      layer: settings.layer,
      ...(supervise && { classes: classesToSupervise(columns, supervise) }),
    };
  }

  /**
   * @param {Recipe} recipe
   * @param {number} step
   * @param {Watch} watch
   */
  #start(recipe, step, watch) {
    return this.#move(
      "start",
      { recipe: this.#forPython(recipe), step, given: recipe.given ?? undefined },
      watch,
    );
  }

  /**
   * @param {Frame} from
   * @param {Recipe} recipe
   * @param {Frame["maps"]} maps
   * @param {boolean} morph
   * @param {Watch} watch
   */
  #place(from, recipe, maps, morph, watch) {
    const { used, step } = from;
    const untouched = morph
      ? range(used.length).filter((run) => isUntouched(from, run, recipe))
      : [];
    const positions = used.map((_, run) => maps[run].positions);
    return this.#move(
      "place",
      { recipe: this.#forPython(recipe), positions, step, morph, untouched },
      watch,
    );
  }

  /**
   * These leave the runs where they stood unless they succeed.
   * @template {"start" | "place" | "change"} Op
   * @param {Op} op
   * @param {Parameters<Operations[Op]>[0]} args
   * @param {Watch} watch
   */
  async #move(op, args, watch) {
    const status = await this.#session.call(op, args, watch);
    this.#pythonsMaps = null;
    return status;
  }

  /**
   * @param {RunStatus} status
   * @param {Recipe} recipe
   * @param {Data} data
   * @param {Frame["maps"]} baseline
   * @param {Origin} origin
   * @returns {Frame}
   */
  #toFrame({ frame, used }, recipe, data, baseline, origin) {
    const desired = recipe.settings;
    const reach = reachOf(recipe.settings);
    const taken = Reflect.get(used[firstMade(desired)] ?? {}, reach);
    const isCapped = comparedName(desired) !== reach && taken < desired[reach];
    const settings = isCapped ? { ...desired, [reach]: taken } : desired;
    const maps = [
      ...frame.maps.map(({ positions, loss = null }) => ({ positions, loss })),
      ...baseline,
    ];
    this.#pythonsMaps = maps;
    return { ...recipeOf(recipe), settings, data, step: frame.step, maps, used, origin };
  }
}
