// Sounds, which are synthesized, and vibration.

import { render, state } from "../core/state.js";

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

/** @type {AudioContext | undefined} */
let audio;

/** Whether the browser lets the page make a sound yet. */
export const maySound = () => audio?.state === "running";

/** Browsers allow sound only after a touch, and need another after a phone call or a locked screen. */
export function mountSound() {
  const wake = () => {
    const Context = window.AudioContext ?? /** @type {any} */ (window).webkitAudioContext;
    if (!audio && Context) {
      audio = new Context();
      audio.onstatechange = render;
    }
    audio?.resume().catch(() => {});
  };
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake);
}

/** @param {keyof typeof TUNES} tune @param {number} side from -1 for the left to 1 for the right @param {number} delay in seconds */
export function play(tune, side = 0, delay = 0) {
  // Notes given to a suspended context would all sound at once when it wakes.
  if (!state.preferences.sound || !audio || !maySound()) return;
  const pan = audio.createStereoPanner?.();
  if (pan) {
    pan.pan.value = side;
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
