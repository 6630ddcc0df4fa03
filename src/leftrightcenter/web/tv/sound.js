// A browser makes no sound before the first press of a key, so the television asks for one. OK or M then mutes it.

import { byId, show } from "../core/dom.js";
import { shortcutOf } from "../core/keys.js";
import { setState, state } from "../core/state.js";
import { isSounding, startSound } from "../ui/sound.js";

export function mountTvSound() {
  // It has no other switches, and does not follow those of a player's page in the same browser.
  setState({ preferences: { ...state.preferences, muteChat: false, muteReactions: false } });
  document.addEventListener("keydown", (event) => {
    const toggles = shortcutOf(event) === "m" || (event.key === "Enter" && event.target !== byId("mute"));
    if (toggles && !event.repeat) byId("mute").click();
  });
  const drawButton = startSound("tv-sound");
  return () => {
    drawButton();
    show(byId("sound-hint"), state.preferences.sound && !isSounding());
  };
}
