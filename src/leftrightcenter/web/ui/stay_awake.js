// Holds the browser's wake lock. Browsers withhold it over plain http. The other way, playing a video, works on
// an iPhone only with the sound on, which would stop the player's music.
//
// Safari grants a page's first lock only just after a tap, and later ones at any time. So the first tap takes
// a lock even if none is wanted yet, and a lock that was refused is asked for again at each tap.

import { on } from "../core/events.js";

/**
 * Keep the screen on while `isWanted`.
 * @param {() => boolean} isWanted
 * @param {() => void} onRefused is called, perhaps often, while the lock is wanted and not to be had
 */
export function stayAwake(isWanted, onRefused = () => {}) {
  /** @type {WakeLockSentinel | undefined} */
  let held;
  let [asking, refused, everGranted] = [false, false, false];

  /** @param {boolean} wanted */
  async function ask(wanted) {
    asking = true;
    held = await navigator.wakeLock?.request("screen").catch(() => undefined);
    [asking, refused, everGranted] = [false, wanted && !held, everGranted || Boolean(held)];
    adjust();
  }

  function adjust(tapped = false) {
    const wanted = isWanted() && !document.hidden;
    if (!wanted) refused = false;
    if (held && (!wanted || held.released)) {
      held.release();
      held = undefined;
    }
    if (held || asking) return;
    if (tapped ? wanted || !everGranted : wanted && !refused) ask(wanted);
    else if (refused) onRefused();
  }

  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => adjust(true));
  document.addEventListener("visibilitychange", () => adjust());
  on("drawn", () => adjust());
}
