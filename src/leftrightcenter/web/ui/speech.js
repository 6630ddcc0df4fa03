// Reads the game aloud, for a player who has asked for that.

import { state } from "../core/state.js";

const MOST_QUEUED = 4;
const ODD_VOICES = /com\.apple\.(eloquence|speech\.synthesis\.voice)\./; // such as Bubbles and Bad News

let queued = 0;

/** An iPhone speaks only if the first utterance comes from a touch, so an empty one is spoken then. */
export function mountSpeech() {
  let locked = true;
  for (const gesture of ["click", "keydown"])
    document.addEventListener(gesture, () => {
      const utterance = locked && utteranceOf("");
      if (!utterance) return;
      speechSynthesis.speak(utterance);
      locked = gesture !== "click";
    });
}

/** The default voice, if it has the language. Safari calls every voice the default. @param {string} language */
function voiceFor(language) {
  const tag = (/** @type {SpeechSynthesisVoice} */ voice) => voice.lang.replace("_", "-");
  const merit = (/** @type {SpeechSynthesisVoice} */ voice) =>
    (ODD_VOICES.test(voice.voiceURI) ? 0 : 4) +
    (voice.default ? 2 : 0) +
    ([language, ...navigator.languages].includes(tag(voice)) ? 1 : 0);
  // A remote voice would send the game to its maker.
  const voices = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && tag(voice).split("-")[0] === language.split("-")[0]);
  return voices.sort((a, b) => merit(b) - merit(a))[0] ?? null;
}

/** Whether reading aloud is wanted, and cannot be done. Asking also makes the browser load its voices. */
export const lacksVoice = () => state.preferences.speak && !utteranceOf("");

/**
 * Null if nothing is to be read. Without a voice, the browser would choose one, which may be remote.
 * @param {string} text
 */
function utteranceOf(text) {
  const language = document.documentElement.lang;
  const voice = state.preferences.speak && window.speechSynthesis && voiceFor(language);
  return voice ? Object.assign(new SpeechSynthesisUtterance(text), { lang: language, voice }) : null;
}

/** Read aloud, if the player wants that. Speech that has fallen far behind is dropped. @param {string} text */
export function speak(text) {
  const utterance = utteranceOf(text);
  if (!utterance) return;
  if (!speechSynthesis.speaking) queued = 0;
  if (queued >= MOST_QUEUED) speechSynthesis.cancel();
  utterance.onend = utterance.onerror = () => {
    queued = Math.max(queued - 1, 0);
  };
  queued++;
  speechSynthesis.speak(utterance);
}
