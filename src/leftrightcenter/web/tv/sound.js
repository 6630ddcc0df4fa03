// A browser makes no sound before the first press of a key, so the television asks for one.

import { byId, show } from "../core/dom.js";
import { setState, state } from "../core/state.js";
import { maySound } from "../ui/sound.js";

export function mountTvSound() {
  // It has no switches, so it does not follow those of a player's page in the same browser.
  setState({ preferences: { ...state.preferences, sound: true, muteChat: false, muteReactions: false } });
  return () => show(byId("sound-hint"), !maySound());
}
