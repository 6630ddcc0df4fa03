// Plays the sounds of ui/synth.js, and vibrates. One button silences both.

import { byId, onClick, setAttribute } from "../core/dom.js";
import { render, setState, state } from "../core/state.js";
import { randomHex, recall, remember } from "../core/storage.js";
import { SAMPLE_RATE, synthesize } from "./synth.js";

const IDLE_MS = 8000; // After this much silence the audio is suspended, since it keeps a phone's processor awake.
const LATE_MS = 400; // A sound that has waited this long for the audio to resume is dropped.

/** @type {AudioContext | undefined} */
let audio;
/** Whether the browser has let the page make a sound. */
let unlocked = false;
let idleTimer = 0;
let tab = "";

/** After a reload a table is silent until the first touch. The button shows that, so a tap on it brings the sound. */
export const isSounding = () => state.preferences.sound && (unlocked || !state.table);

/** Of several tabs, only the one that was used last makes a sound or vibrates. */
const isHeard = () => state.preferences.sound && ["", tab].includes(recall("sounding", ""));

const letOthersSound = () => recall("sounding", "") === tab && remember("sounding", "");

function suspendWhenIdle() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => audio?.suspend(), state.preferences.sound ? IDLE_MS : 0);
}

/** Browsers allow sound only after a touch, and need another after a phone call or a locked screen. */
async function wake() {
  if (!state.preferences.sound || !window.AudioContext) return;
  if (recall("sounding", "") !== tab) remember("sounding", tab);
  audio = audio ?? new AudioContext();
  suspendWhenIdle();
  await audio.resume().catch(() => {});
  if (unlocked || audio.state !== "running") return;
  unlocked = true;
  render();
}

/** Returns the view of the button. @param {string} key is where the choice is stored. A television has its own. */
export function startSound(key) {
  const drawButton = () => setAttribute(byId("mute"), "aria-pressed", String(isSounding()));

  function prefer(sound = recall(key, true)) {
    if (sound !== state.preferences.sound) setState({ preferences: { ...state.preferences, sound } });
    drawButton();
  }

  tab = randomHex();
  prefer();
  onClick("mute", () => {
    prefer(remember(key, !isSounding()));
    if (!state.preferences.sound) letOthersSound();
    suspendWhenIdle();
  });
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake);
  // Another tab may change the choice, also while this one is kept for Back.
  for (const event of ["storage", "pageshow"]) addEventListener(event, () => prefer());
  addEventListener("pagehide", letOthersSound);
  return drawButton;
}

export const mountSound = () => startSound("sound");

/**
 * @param {Parameters<typeof synthesize>[0]} name @param {number} side from -1 for the left to 1 for the right
 * @param {{delay?: number, seconds?: number}} timing `seconds` is the length of a sound that has none of its own
 */
export async function play(name, side = 0, { delay = 0, seconds = 0.5 } = {}) {
  if (!isHeard() || !audio || !unlocked) return;
  const asked = performance.now();
  suspendWhenIdle();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  // Sounds that waited for a touch would all come at once.
  if (performance.now() - asked > LATE_MS) return;
  const samples = synthesize(name, seconds);
  const [source, pan] = [audio.createBufferSource(), audio.createStereoPanner()];
  const buffer = audio.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.getChannelData(0).set(samples);
  source.buffer = buffer;
  pan.pan.value = side;
  source.connect(pan).connect(audio.destination);
  source.start(audio.currentTime + delay);
}

/** @param {number | number[]} pattern */
export const buzz = (pattern) =>
  isHeard() && navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);
