// Keeps the screen on during a game. Where it cannot, a note under "On this device" says so.
//
// Browsers withhold the wake lock over plain http. The other way, playing a video, works on an iPhone only
// with the sound on, which would stop the player's music.

import { backend } from "../core/backend.js";
import { byId, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { isRunning } from "../core/state.js";
import { stayAwake } from "../ui/stay_awake.js";

const noteRefusal = () => show(byId("sleepy"), !backend.local && matchMedia("(pointer: coarse)").matches);

export function mountWakeLock() {
  on("drawn", stayAwake(isRunning, noteRefusal));
}
