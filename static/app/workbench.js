/** The parts round the map that the whole page has, and a default embed hasn't. */
import overviewStyles from "../features/gallery/overview.css";
import settingStyles from "../features/settings/settings.css";
import navigation from "./navigation.css";

export { overview } from "../features/gallery/overview.js";
export { acceptFiles } from "../features/import/file-drop.js";
export { departures } from "../features/settings/departures.js";
export { menu } from "./menu.js";
export { tabs } from "./tabs.js";

export const styles = overviewStyles + settingStyles + navigation;
