// Plays the sounds of ui/synth.js, and vibrates. One button silences both.

import { byId, onClick, setAttribute } from "../core/dom.js";
import { setState, state } from "../core/state.js";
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
/** Where the choice is stored. A television has a place of its own. */
let key = "sound";

/** After a reload a table is silent until the first touch. The button shows that, so a tap on it brings the sound. */
export const isSounding = () => state.preferences.sound && (unlocked || !state.table);

/** Of several tabs, only the one that was used last makes a sound or vibrates, unless another has muted it. */
const isHeard = () => recall(key, true) && ["", tab].includes(recall("sounding", ""));

const letOthersSound = () => recall("sounding", "") === tab && remember("sounding", "");

function suspendWhenIdle() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => audio?.suspend(), state.preferences.sound ? IDLE_MS : 0);
}

/** Browsers allow sound only after a touch, and need another after a phone call or a locked screen. */
async function wake() {
  const Context = window.AudioContext ?? /** @type {any} */ (window).webkitAudioContext;
  if (!state.preferences.sound || !Context) return;
  if (recall("sounding", "") !== tab) remember("sounding", tab);
  audio = audio ?? new Context();
  suspendWhenIdle();
  await audio.resume().catch(() => {});
  if (unlocked || audio.state !== "running") return;
  unlocked = true;
  setState({});
}

/** Returns the view of the button. @param {string} storedAs */
export function startSound(storedAs) {
  const drawButton = () => setAttribute(byId("mute"), "aria-pressed", String(isSounding()));
  const prefer = (/** @type {boolean} */ sound) => setState({ preferences: { ...state.preferences, sound } });

  [tab, key] = [randomHex(), storedAs];
  prefer(recall(key, true));
  drawButton();
  onClick("mute", () => {
    prefer(remember(key, !isSounding()));
    if (!state.preferences.sound) letOthersSound();
    drawButton();
    suspendWhenIdle();
  });
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, wake);
  addEventListener(
    "storage",
    () => recall(key, true) === state.preferences.sound || prefer(recall(key, true)),
  );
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
  const [source, pan] = [audio.createBufferSource(), audio.createStereoPanner?.()];
  const buffer = audio.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.getChannelData(0).set(samples);
  source.buffer = buffer;
  if (pan) pan.pan.value = side;
  (pan ? source.connect(pan) : source).connect(audio.destination);
  source.start(audio.currentTime + delay);
}

/** @param {number | number[]} pattern */
export const buzz = (pattern) =>
  isHeard() && navigator.userActivation?.hasBeenActive && navigator.vibrate?.(pattern);
