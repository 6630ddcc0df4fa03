// Plays the sounds of ui/synth.js, and vibrates.

import { render, state } from "../core/state.js";
import { SAMPLE_RATE, synthesize } from "./synth.js";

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

/**
 * @param {Parameters<typeof synthesize>[0]} name @param {number} side from -1 for the left to 1 for the right
 * @param {{delay?: number, seconds?: number}} timing `seconds` is the length of a sound that has none of its own
 */
export function play(name, side = 0, { delay = 0, seconds = 0.5 } = {}) {
  // Sounds given to a suspended context would all come at once when it wakes.
  if (!state.preferences.sound || !audio || !maySound()) return;
  const samples = synthesize(name, seconds);
  const [source, pan] = [audio.createBufferSource(), audio.createStereoPanner?.()];
  const buffer = audio.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.getChannelData(0).set(samples);
  source.buffer = buffer;
  if (pan) pan.pan.value = side;
  (pan ? source.connect(pan) : source).connect(audio.destination);
  source.start(audio.currentTime + delay);
}

/** @param {number | number[]} pattern */
export const buzz = (pattern) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);
