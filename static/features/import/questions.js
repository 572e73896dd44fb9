/** The questions that lead the preview, with Python's answers filled in. */
import { html, nothing } from "lit-html";
import { say } from "../../locales/say.js";
import { shortened } from "../../plot/glyphs.js";
import { select } from "../../ui/controls.js";

/** @import { Preview } from "#protocol" */
/** @import { Choices } from "../../model/recipe.js" */

/** A table of genes has thousands of columns, and no menu could show them. */
const MOST_OFFERED = 100;
const NAMED_FEATURES = 3;

/** @param {string} name */
const brief = (name) => shortened(name, 40);

/** @param {Preview} preview */
function numbersAnswer({ columns, text, features, distances }) {
  if (distances) return say("review.maps_distances");
  if (text) return say("review.maps_numbers");
  const first = columns.filter(({ role }) => role === "feature").slice(0, NAMED_FEATURES);
  const names = first.map(({ name }) => shortened(name, 16)).join(", ");
  const count = say("count.features", { count: features });
  return features ? `${count}: ${names}${features > NAMED_FEATURES ? ", …" : ""}` : count;
}

/**
 * @param {Preview} preview
 * @param {(choices: Choices) => void} choose
 */
export function questions(preview, choose) {
  const { columns, prose, text, color, maps, positions } = preview;
  const hasNumbers = !text || columns.some((own) => own.canBeFeature && !prose.includes(own.name));
  /** @type {[string, string][]} */
  const mapped = prose.map((name) => [name, say("review.maps_text", { name: brief(name) })]);
  if (hasNumbers) mapped.unshift(["", numbersAnswer(preview)]);

  const offered = columns.filter(({ name, canColor }) => canColor && name !== text);
  const labels = offered.filter(({ role }) => role === "label");
  const others = offered.filter(({ role }) => role !== "label").slice(-MOST_OFFERED);
  /** @type {[string, string][]} */
  const colors = [...labels, ...others].map(({ name }) => [name, brief(name)]);
  if (!color) colors.unshift(["", say("review.by_regions")]);

  /** @type {[string, string][]} */
  const earlier = [...new Set([...maps, positions || []].flat())].map((name) => [
    name,
    say("review.earlier_map", { name: brief(name) }),
  ]);
  const which = select(
    say("review.which_map"),
    [["", say("review.new_map")], ...earlier],
    positions,
    (name) => choose({ positions: name }),
  );

  return html`<div class="questions">
    ${earlier.length ? which : nothing}
    ${select(positions ? say("review.judged_against") : say("review.what_is_mapped"), mapped, text, (name) => choose({ text: name || false }))}
    ${select(say("review.what_colors"), colors, color, (name) => choose({ labels: [name] }))}
  </div>`;
}
