// Keeps the screen on during a game, or tells a player on a phone that it cannot.
//
// Browsers withhold the wake lock over plain http. The other way, playing a video, works on an iPhone only
// with the sound on, which would stop the player's music.

import { backend } from "../core/backend.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { isPlaying, isRunning, state } from "../core/state.js";
import { recall, rememberRecent } from "../core/storage.js";
import { answer } from "../ui/announcer.js";
import { stayAwake } from "../ui/stay_awake.js";

/** Ask the player to keep the screen on, once at each table. */
function tellOfSleep() {
  const table = `t${state.code}`;
  if (table in recall("sleepy", {}) || !isPlaying() || state.table?.setup?.real_dice) return;
  if (backend.local || !matchMedia("(pointer: coarse)").matches) return;
  rememberRecent("sleepy", table, true);
  answer(t("Keep your screen on: while it is off, the table may roll for you."));
}

export function mountWakeLock() {
  on("drawn", stayAwake(isRunning, tellOfSleep));
}
