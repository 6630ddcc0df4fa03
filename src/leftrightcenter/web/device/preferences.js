// Choices that belong to this device alone.

import { byId, draw, el, field, onClick, setText } from "../core/dom.js";
import { send } from "../core/socket.js";
import { warn } from "../chat/log.js";
import { preferences, remember } from "../core/storage.js";
import { askAgain } from "../play/questions.js";
import { maySound, speak } from "../board/sound.js";
import { render, state, watch } from "../core/state.js";
import { loadWords, t, wishes, words } from "../core/i18n.js";

// Not only once the words have come, or the device's own colours would flash by.
document.documentElement.dataset.theme = preferences.theme;

// After a reload a table is silent until the first touch. The button shows that, so a tap on it brings the sound.
const isSounding = () => preferences.sound && (maySound() || !state.table);

function showSound() {
  byId("mute").setAttribute("aria-pressed", String(isSounding()));
  setText(byId("mute"), isSounding() ? "🔊" : "🔇");
}

watch(showSound);

export function showPreferences() {
  const language = field("pref-language");
  draw(language, words.languages, () =>
    Object.entries(words.languages).map(([tag, name]) => el("option", { value: tag, lang: tag }, name)),
  );
  language.value = document.documentElement.lang;
  field("pref-theme").value = preferences.theme;
  document.documentElement.dataset.theme = preferences.theme;
  showSound();
  byId("preferences").hidden = false;
}

/** @template {keyof typeof preferences} K @param {K} key @param {typeof preferences[K]} value */
function prefer(key, value) {
  preferences[key] = remember(key, value);
  showPreferences();
  render();
}

for (const key of /** @type {const} */ (["speak", "brief", "keys", "muteChat"])) {
  const box = field(`pref-${key}`);
  box.checked = preferences[key];
  box.addEventListener("change", () => prefer(key, box.checked));
}

// These words come from a touch, which lets an iPhone speak.
field("pref-speak").addEventListener("change", () =>
  preferences.speak ? speak(t("Read the game aloud")) : window.speechSynthesis?.cancel(),
);

onClick("mute", () => prefer("sound", !isSounding()));

field("pref-theme").addEventListener("change", () => prefer("theme", field("pref-theme").value));

field("pref-language").addEventListener("change", async () => {
  preferences.language = remember("language", field("pref-language").value);
  await loadWords().catch(() => warn(t("The connection is lost. Reconnecting.")));
  send({ type: "speak", languages: wishes() });
  askAgain();
  showPreferences();
  render();
});
