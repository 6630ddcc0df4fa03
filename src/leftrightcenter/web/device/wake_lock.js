// Keeps the screen on during a game, or tells a player on a phone that it cannot.
//
// Browsers withhold the wake lock over plain http. The other way, playing a video, works on an iPhone only
// with the sound on, which would stop the player's music.

import { answer } from "../chat/log.js";
import { recall, rememberRecent } from "../core/storage.js";
import { site } from "../core/backend.js";
import { isPlaying, isRunning, state, watch } from "../core/state.js";
import { t } from "../core/i18n.js";

/** @type {Promise<WakeLockSentinel | void> | null} */
let lock = null;

/** Once at each table. */
function tellOfSleep() {
  const table = `t${state.code}`;
  if (table in recall("sleepy", {}) || !isPlaying() || state.table?.setup?.real_dice) return;
  if (site.local || !matchMedia("(pointer: coarse)").matches) return;
  rememberRecent("sleepy", table, true);
  answer(t("Keep your screen on: while it is off, the table may roll for you."));
}

function keepAwake() {
  if (!isRunning() || document.hidden) {
    lock?.then((held) => held?.release());
    lock = null;
  } else if (navigator.wakeLock) {
    lock = lock ?? navigator.wakeLock.request("screen").catch(tellOfSleep);
  } else {
    tellOfSleep();
  }
}

watch(keepAwake);
document.addEventListener("visibilitychange", keepAwake);
