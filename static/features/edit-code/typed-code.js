import { signal } from "@preact/signals-core";
import { NO_EDITS } from "../../model/recipe.js";
import { perLab } from "../shared/per-lab.js";

/** The code in the editor, whether it has been applied or not. */
export const typedCodeOf = perLab(() => signal(NO_EDITS));
