/** The state as signals. Panels can read `state` and write `view`; only `Lab` can change the rest. */
import { batch, computed, signal } from "@preact/signals-core";
import { dataKey, wholeOf } from "../model/data-keys.js";
import { groupColumn } from "../model/groups.js";
import {
  chooseColumn,
  classTitle,
  featureColumns,
  namedClasses,
  namingColumn,
  toClasses,
} from "../model/labels.js";
import { haveSameData, mapOf } from "../model/recipe.js";
import { regionClasses, regionColumn, withNames } from "../model/regions.js";
import { BROUGHT_BY_DATA, chosenSettings, mapPlans, pick, RUN_NAMES } from "../model/settings.js";
import { HOME_CAMERA } from "../plot/camera.js";
import { themeFor } from "../plot/palette.js";
import { AdditionsInHand } from "./additions.js";
import { galleryPictures } from "./playback/recording-files.js";
import { costInQuestion, initialState } from "./state.js";

/** @import { ReadonlySignal, Signal } from "@preact/signals-core" */
/** @import { Projected } from "../plot/camera.js" */
/** @import { Look } from "../plot/scatter.js" */
/** @import { Source } from "../model/recipe.js" */
/** @import { Settings } from "../model/settings.js" */
/** @import { State } from "./state.js" */
/** @typedef {(context: CanvasRenderingContext2D, points: Projected, map: number, look: Look) => void} Overlay */
/** @typedef {{ stage(): unknown, controls(): unknown, walk(direction: number): boolean }} StandIn `walk` is for the keys */

/** How the map is being looked at. None of it changes the map. */
class View {
  camera = signal(HOME_CAMERA);
  /** Counts the changes of map that the points should glide through. */
  leaps = signal(0);
  theme = signal(themeFor(false));
  dark = computed(() => this.theme.value.isDark);
  /** Until the reader has done something, no panel is reason enough to download Python. */
  touched = signal(false);
  presenting = signal(false);
  dialog = signal("");
  /** The files that the review dialog shows. @type {Signal<Source | null>} */
  source = signal(null);
  /** The map that panels describe, when there are several. */
  chosenMap = signal(0);
  hovered = signal(-1);
  pinned = signal(-1);
  /** @type {Signal<ReadonlySet<number>>} */
  selection = signal(new Set());
  /** An earlier selection, held to compare with. @type {Signal<ReadonlySet<number>>} */
  secondSelection = signal(new Set());
  /**
   * The regions, and the map that they were found on.
   * @type {Signal<{ levels: import("../model/regions.js").Level[], positions: Float32Array } | null>}
   */
  regions = signal(null);
  /** The size at which maps were last painted. */
  pane = { width: 1, height: 1 };
  /** @type {Signal<"look" | "lasso" | "drag">} */
  tool = signal("look");
  /**
   * A view with points of its own, in place of the map and its controls.
   * @type {Signal<StandIn | null>}
   */
  standIn = signal(null);
  /**
   * Drawn over each map, and over the picture of the data as map −1.
   * @type {Signal<Overlay | null>}
   */
  overlay = signal(null);
  /**
   * Numbers that colour one map's points, or all maps', in place of the labels.
   * @type {Signal<{ name: string, map?: number, values: ArrayLike<number>, range?: [number, number] } | null>}
   */
  tint = signal(null);
}

/**
 * @param {ReadonlySignal<State>} whole
 * @param {View} view
 * @param {AdditionsInHand} additions
 */
function readOnly(whole, view, { groups, sentences }) {
  const desired = computed(() => whole.value.desired);
  const settings = computed(() => desired.value.settings);
  const frame = computed(() => whole.value.frame);
  const frameSettings = computed(() => frame.value?.settings);
  const data = computed(() => frame.value?.data ?? null);
  const mapCount = computed(() => frame.value?.maps.length ?? 1);
  const activeMap = computed(() => Math.min(view.chosenMap.value, mapCount.value - 1));
  /** While other data is on its way, the map on screen keeps what its own brought. */
  const brought = computed(
    () => (frame.value && desired.value.opening?.before?.settings) || settings.value,
  );
  const color = computed(() => brought.value.color);
  const own = computed(() => frame.value?.own ?? null);
  const key = computed(() => dataKey({ settings: frameSettings.value, own: own.value }));
  /** If the map is of a part, the frame that it was taken from. */
  const wholeFrame = computed(() => (own.value?.whole ? wholeOf(own.value.whole.frame) : null));
  const named = computed(() => groupColumn(data.value, groups.value));
  const pictures = computed(
    () => data.value?.pictures ?? galleryPictures.value[frameSettings.value?.data ?? ""],
  );
  const regions = computed(() =>
    view.regions.value?.levels.map((level) => withNames(level, groups.value, !!pictures.value)),
  );
  const regional = computed(
    () => regions.value && data.value && regionColumn(data.value, regions.value[0]),
  );
  const columns = computed(() => [
    ...(data.value?.columns ?? []),
    ...(named.value ? [named.value] : []),
    ...(regional.value ? [regional.value] : []),
  ]);
  const column = computed(() =>
    chooseColumn([...columns.value, ...featureColumns(data.value, color.value)], color.value),
  );
  const isGallerys = computed(
    () => !own.value && !!data.value?.columns.some((each) => each === column.value),
  );
  const classes = computed(() => {
    if (column.value === regional.value && regions.value && view.regions.value)
      return regionClasses(regions.value[0], view.regions.value.positions);
    const found = toClasses(column.value);
    return found && isGallerys.value ? { ...found, names: found.names.map(classTitle) } : found;
  });
  return {
    /** What the controls are set to. The map may not have caught up. */
    settings,
    edits: computed(() => desired.value.edits),
    own: computed(() => desired.value.own),
    running: computed(() => desired.value.playing),
    isJumping: computed(() => desired.value.pendingSteps > 0),
    /** Its frames are only seen in passing. */
    isJumpingFar: computed(() => desired.value.pendingSteps > 20),
    stopAt: computed(() => desired.value.stopAt),
    opening: computed(() => desired.value.opening),
    wantsPart: computed(() => !!desired.value.own?.whole),
    costInQuestion: computed(() =>
      desired.value.opening || frame.value ? costInQuestion(desired.value) : null,
    ),
    /** The map on screen, with all that made it. Whatever describes the map reads this. */
    frame,
    /**
     * The settings that give the map on screen, as it is shown.
     * @type {ReadonlySignal<Settings>}
     */
    shown: computed(() => ({
      ...settings.value,
      ...pick(brought.value, BROUGHT_BY_DATA),
      ...pick(frameSettings.value ?? settings.value, RUN_NAMES),
    })),
    data,
    history: computed(() => whole.value.history),
    table: computed(() => whole.value.table),
    notice: computed(() => whole.value.notice),
    editError: computed(() => whole.value.editError),
    mapCount,
    activeMap,
    /** The method of the map that panels describe. @type {ReadonlySignal<string>} */
    algorithm: computed(() => {
      const plans = mapPlans(frameSettings.value ?? settings.value);
      return (plans[activeMap.value] ?? plans[0]).algorithm;
    }),
    /** The map that panels describe, with the settings and the step that are its own. */
    map: computed(() => frame.value && mapOf(frame.value, activeMap.value)),
    /** Whether the map rests at the end of its run, or of its answer to the last change. */
    isFinished: computed(() => {
      const { playing, pendingSteps, stopAt } = desired.value;
      return !playing && !pendingSteps && (frame.value?.step ?? -1) >= stopAt;
    }),
    focused: computed(() => (view.hovered.value >= 0 ? view.hovered.value : view.pinned.value)),
    /** The settings that would make the chosen map alone. Views describe it, and act on it. */
    chosen: computed(() => chosenSettings(settings.value, activeMap.value)),
    dataKey: key,
    wholeFrame,
    groups,
    sentences,
    groupColumn: named,
    regions,
    pictures,
    /** The data's labels, and then the user's groups and the regions. */
    columns,
    namingColumn: computed(() => namingColumn(data.value?.columns ?? [])),
    /** The selected rows, as Python takes them. */
    selectedRows: computed(() => Int32Array.from(view.selection.value).sort()),
    /** The points that don't fade. */
    lit: computed(() =>
      view.secondSelection.value.size
        ? new Set([...view.selection.value, ...view.secondSelection.value])
        : view.selection.value,
    ),
    column,
    classes,
    /** Classes to judge a map by. Regions are cut from the map, so they would flatter any map. */
    knownClasses: computed(() =>
      column.value?.role === "region" ? null : namedClasses(classes.value),
    ),
    showLabels: computed(() => settings.value.labels),
  };
}

export class Store {
  view = new View();
  #whole;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#whole = signal(initialState(settings));
    this.additions = new AdditionsInHand(computed(() => this.#whole.value.frame));
    this.signals = readOnly(this.#whole, this.view, this.additions);
  }

  /** For computed signals, which must follow it. */
  get watched() {
    return this.#whole.value;
  }

  get now() {
    return this.#whole.peek();
  }

  /** @param {State} next */
  set now(next) {
    const { frame, recording } = this.now;
    batch(() => {
      this.#whole.value = next;
      const isSameData =
        frame === next.frame || (frame && next.frame && haveSameData(frame, next.frame));
      if (frame && !isSameData) this.#forgetPoints();
      if (next.recording !== recording && next.recording?.camera)
        this.view.camera.value = next.recording.camera;
      if (next.recording !== recording && next.recording?.regions) {
        const { frames, regions: levels } = next.recording;
        this.view.regions.value = {
          levels,
          positions: frames[frames.length - 1].maps[0].positions,
        };
      }
      if (next.recording !== recording && next.recording?.sentences)
        this.additions.addSentences(next.recording.sentences);
    });
  }

  #forgetPoints() {
    this.view.hovered.value = this.view.pinned.value = -1;
    this.view.selection.value = this.view.secondSelection.value = new Set();
    this.view.tint.value = this.view.regions.value = null;
    this.view.camera.value = HOME_CAMERA;
  }
}
