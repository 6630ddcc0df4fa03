// Takes away the markup's advice for a browser in which the page does not start.
//
// A browser that cannot parse the script runs none of it, so the advice is there until the script removes it.

import { byId } from "./dom.js";
import { once } from "./events.js";

/** This is mounted last, so that it is not reached if another feature fails to mount. */
export function mountStarted() {
  once("words", () => byId("unstarted").remove());
}
