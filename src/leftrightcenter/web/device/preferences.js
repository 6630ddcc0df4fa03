// Choices that belong to this device alone, and keeping its screen on.

import { backend } from "../core/backend.js";
import { byId, draw, el, field, show } from "../core/dom.js";
import { emit, on } from "../core/events.js";
import { awaitWords, loadWords, preferredLanguages, t, words } from "../core/i18n.js";
import { send } from "../core/socket.js";
import { isRunning, render, setState, state } from "../core/state.js";
import { remember } from "../core/storage.js";
import { clearWarning, warn } from "../ui/announcer.js";
import { lacksVoice, speak } from "../ui/speech.js";
import { stayAwake } from "../ui/stay_awake.js";

const SWITCHES = /** @type {const} */ (["speak", "brief", "everyRoll", "keys", "muteChat", "muteReactions"]);

/** Browsers list their voices late, so this looks again when the list changes. */
function showVoice() {
  byId("no-voice").hidden = !lacksVoice();
  if (state.preferences.speak && window.speechSynthesis) speechSynthesis.onvoiceschanged = showVoice;
}

/** This is no view, since the preferences are also shown where there is no table. */
function showPreferences() {
  const language = field("pref-language");
  const names = Object.entries(words.languages);
  const options = names.map(([tag, name]) => el("option", { value: tag, lang: tag }, name));
  draw(language, options);
  language.value = document.documentElement.lang;
  showVoice();
  byId("preferences").hidden = false;
}

/** @template {keyof typeof state.preferences} K @param {K} key @param {typeof state.preferences[K]} value */
function prefer(key, value) {
  setState({ preferences: { ...state.preferences, [key]: remember(key, value) } });
  document.documentElement.dataset.theme = state.preferences.theme;
  showVoice();
}

async function changeLanguage() {
  prefer("language", field("pref-language").value);
  await loadWords().catch(async () => {
    warn(t("The connection is lost. Reconnecting."));
    await awaitWords();
    clearWarning();
  });
  send({ type: "speak", languages: preferredLanguages() });
  emit({ type: "language" });
  render();
}

export function mountPreferences() {
  // The theme is set before the words have come, or the device's own colours would flash by.
  field("pref-theme").value = document.documentElement.dataset.theme = state.preferences.theme;
  on("words", showPreferences);

  for (const key of SWITCHES) {
    const box = field(`pref-${key}`);
    box.checked = state.preferences[key];
    box.addEventListener("change", () => prefer(key, box.checked));
  }

  // These words come from a touch, which lets an iPhone speak.
  field("pref-speak").addEventListener("change", () =>
    state.preferences.speak ? speak(t("Read the game aloud")) : window.speechSynthesis?.cancel(),
  );

  field("pref-theme").addEventListener("change", () => prefer("theme", field("pref-theme").value));

  field("pref-language").addEventListener("change", changeLanguage);

  // Where the screen cannot be kept on during a game, a note among the preferences says so.
  stayAwake(isRunning, () => show(byId("sleepy"), !backend.local && matchMedia("(pointer: coarse)").matches));
}
