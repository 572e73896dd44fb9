/** The addresses that are given to other people. */
import { SITE_URL } from "#assets";
import { siteUrl } from "../../formats/link.js";

/**
 * A page of the published site, if the build was told of one, or else of this copy.
 * @param {string} page
 */
export const publicUrl = (page) => (SITE_URL ? SITE_URL + page : siteUrl(page));

/** Whether those addresses work on this computer alone. */
export const isLocal = () =>
  ["127.0.0.1", "localhost", "[::1]"].includes(new URL(publicUrl("")).hostname);
