/** The oldest browsers that the page works in. static/entries/too-old.js tells older ones so. */
export const OLDEST = { chrome: "112", firefox: "115", safari: "16.4" };
