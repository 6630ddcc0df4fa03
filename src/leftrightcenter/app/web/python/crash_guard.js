// A phone that runs out of memory kills the page and loads it again, with no error that could be caught.
// So each start of a Python is counted beforehand, and the count is dropped once it has ended in any other way.

import { recall, remember } from "../../../web/core/storage.js";

const MOST_CRASHES = 2;
const REST_MS = 60000; // This leaves time to learn why the page was killed, and to settle for an equal split.

const today = () => new Date().toDateString();

/** Today's starts of this worker that nothing more was heard of. @param {string} role */
export const crashes = (role) =>
  recall(`crashes.${role}`, /** @type {Record<string, number>} */ ({}))[today()] ?? 0;

/**
 * After too many crashes the page no longer starts a worker by itself, but a player who asks may, after a rest.
 * @param {string} role @param {boolean} asked
 */
export const mayStart = (role, asked) =>
  crashes(role) < MOST_CRASHES || (asked && Math.abs(Date.now() - recall(`started.${role}`, 0)) >= REST_MS);

/** @param {string} role */
export const forgetCrashes = (role) => remember(`crashes.${role}`, {});

/** Returns what to call when the start has ended. @param {string} role */
export function countStart(role) {
  remember(`crashes.${role}`, { [today()]: crashes(role) + 1 });
  remember(`started.${role}`, Date.now());
  const end = () => {
    removeEventListener("pagehide", end);
    forgetCrashes(role);
  };
  addEventListener("pagehide", end);
  return end;
}
