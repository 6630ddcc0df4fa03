// Sounds, made on the spot and panned to where their seat is, and the spoken narration.

import { placeOf } from "./geometry.js";
import { preferences } from "../core/storage.js";
import { render } from "../core/state.js";

/** Each note's pitch and length, and the seconds from one to the next. @satisfies {Record<string, {shape: OscillatorType, hertz: number[], lengths: number[], step: number}>} */
const TUNES = {
  dice: { shape: "square", hertz: [190, 260, 170, 300, 210], lengths: Array(5).fill(0.03), step: 0.06 },
  chip: { shape: "triangle", hertz: [1500, 2100], lengths: [0.07, 0.1], step: 0.04 },
  pot: { shape: "triangle", hertz: [520, 350], lengths: [0.08, 0.18], step: 0.06 },
  turn: { shape: "sine", hertz: [660, 880], lengths: [0.16, 0.3], step: 0.14 },
  next: { shape: "sine", hertz: [550], lengths: [0.2], step: 0 },
  nudge: { shape: "triangle", hertz: [880, 660, 880, 660, 880], lengths: Array(5).fill(0.14), step: 0.16 },
  win: { shape: "triangle", hertz: [523, 659, 784, 1047], lengths: Array(4).fill(0.45), step: 0.13 },
};
const MOST_QUEUED_SPEECH = 4;
const ODD_VOICES = /com\.apple\.(eloquence|speech\.synthesis\.voice)\./; // such as Bubbles and Bad News

/** @type {AudioContext | undefined} */
let audio;
let queuedSpeech = 0;
let speechLocked = preferences.speak;

/** Whether the browser lets the page make a sound yet. */
export const maySound = () => audio?.state === "running";

// Browsers allow sound only after a touch, and again after a phone call or a locked screen.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, () => {
    const Context = window.AudioContext ?? /** @type {any} */ (window).webkitAudioContext;
    if (!audio && Context) {
      audio = new Context();
      audio.onstatechange = render;
    }
    audio?.resume().catch(() => {});
    // An iPhone speaks only if the first words, which may be none, come from a touch.
    if (speechLocked) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
    if (gesture === "click") speechLocked = false;
  });
}

/** @param {keyof typeof TUNES} tune @param {number | "pot"} place a seat, or the middle */
export function play(tune, place, delay = 0) {
  // Notes given to a suspended context would all sound at once when it wakes.
  if (!preferences.sound || !audio || !maySound()) return;
  const pan = audio.createStereoPanner?.();
  if (pan) {
    pan.pan.value = place === "pot" ? 0 : (placeOf(place, 50).x - 50) / 50;
    pan.connect(audio.destination);
  }
  const { shape, hertz, lengths, step } = TUNES[tune];
  for (const [note, length] of lengths.entries()) {
    const at = audio.currentTime + delay + note * step;
    const [voice, volume] = [audio.createOscillator(), audio.createGain()];
    voice.type = shape;
    voice.frequency.value = hertz[note];
    volume.gain.setValueAtTime(shape === "square" ? 0.05 : 0.18, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    voice.connect(volume).connect(pan ?? audio.destination);
    voice.start(at);
    voice.stop(at + length);
  }
}

/** @param {number | number[]} pattern */
export const buzz = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);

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

/** Read aloud, if the player wants that. Speech that has fallen far behind is dropped. @param {string} text */
export function speak(text) {
  if (!preferences.speak || !window.speechSynthesis) return;
  if (!speechSynthesis.speaking) queuedSpeech = 0;
  if (queuedSpeech >= MOST_QUEUED_SPEECH) speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  utterance.voice = voiceFor(utterance.lang);
  utterance.onend = utterance.onerror = () => {
    queuedSpeech = Math.max(queuedSpeech - 1, 0);
  };
  queuedSpeech++;
  speechSynthesis.speak(utterance);
}
