import { computed } from "@preact/signals-core";
import { askEngine } from "../shared/ask-engine.js";

/**
 * The rows that are nearest to the pinned one in the data. They come with a recording, or from a
 * Python that is there already: a card is no reason to download one.
 * @param {import("../../session/lab.js").Lab} lab
 * @param {import("../../ui/component.js").Scope} scope
 */
export function likeItems(lab, scope) {
  const { state, view } = lab;
  const stored = computed(() => state.data.value?.alike);
  const mayAsk = computed(
    () =>
      lab.has("lists") && lab.has("engine") && state.python.value.state === "live" && !stored.value,
  );
  /** It changes with whatever changes the distances. */
  const measure = computed(() => {
    const { metric, pca, shuffle, layer } = state.map.value?.settings ?? {};
    return [state.dataKey.value, metric, pca, shuffle, layer].join();
  });
  const question = () =>
    mayAsk.value && measure.value && view.pinned.value >= 0 ? { point: view.pinned.value } : null;
  const onCancel = () => (view.pinned.value = -1);
  const answer = askEngine(lab, scope, "alike", question, { once: true, onCancel });
  return computed(() => {
    const point = view.pinned.value;
    const count = (stored.value?.length ?? 0) / (state.data.value?.points ?? 1);
    const rows = stored.value?.subarray(point * count, (point + 1) * count) ?? answer.value?.rows;
    return lab.has("lists") ? [...(rows ?? [])].filter((row) => row !== point) : [];
  });
}
