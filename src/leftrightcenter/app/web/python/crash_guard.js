// A phone that runs out of memory kills the page and loads it again, with no error that could be caught.
// So each start of a Python is counted beforehand, and the count is dropped once it has ended in any other way.

import { recall, remember } from "../../../web/core/storage.js";

const today = () => new Date().toDateString();

/** Today's starts of this worker that nothing more was heard of. @param {string} role */
export const crashes = (role) =>
  recall(`crashes.${role}`, /** @type {Record<string, number>} */ ({}))[today()] ?? 0;

/** @param {string} role */
export const forgetCrashes = (role) => remember(`crashes.${role}`, {});

/** Returns what to call when the start has ended. @param {string} role */
export function countStart(role) {
  remember(`crashes.${role}`, { [today()]: crashes(role) + 1 });
  const end = () => {
    removeEventListener("pagehide", end);
    forgetCrashes(role);
  };
  addEventListener("pagehide", end);
  return end;
}
