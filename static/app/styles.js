/** The styles of a default embed. A view that is loaded on demand brings its own. */
import sentenceList from "../features/explore/sentence-list.css";
import keptWork from "../features/kept-work/kept-work.css";
import map from "../features/map/map.css";
import run from "../features/run/run.css";
import base from "../ui/base.css";
import controls from "../ui/controls.css";
import dialog from "../ui/dialog.css";
import { sheetOf } from "../ui/styles.js";
import widgets from "../ui/widgets.css";
import layout from "./layout.css";

const COMMON = [base, controls, widgets, dialog];
const FEATURES = [map, run, keptWork, sentenceList];

/** The layout comes after the features, as it adapts them to the room that there is. */
export const SHEET = sheetOf([...COMMON, ...FEATURES, layout].join(""));
