// Announcements, answers and warnings: all that a screen reader is told without being asked to read.
//
// Chromium hands live changes to a screen reader in batches, and in no set order within a batch. So the log
// and the chat are only for reading back, and all that is to be heard together goes to one live region as
// one text.

import { byId, el, fill, focusHome, onClick } from "../core/dom.js";
import { emit, on } from "../core/events.js";
import { isMyMove, state } from "../core/state.js";
import { paragraph } from "./names.js";
import { setOverlay } from "./sheets.js";
import { speak } from "./speech.js";

const GATHER_MS = 120; // Announcements that come within this time are joined.
const APART_MS = 400; // This is longer than one of Chromium's batches.
// An answer stays long enough to be read, within these times, unless it is this device that moves.
const GLANCE_MS = 1500;
const READ_MS = 8000;
const HELP_MS = 30000;
const LETTER_MS = 65; // A voice takes about this long over a letter.

/** @type {string[]} */
const unsaid = [];
let saidAt = -APART_MS;
let utterances = 0;
let quietAt = 0;
let readBy = 0;
let answerTimer = 0;

/**
 * The text for a live region. Orca drops a text that equals the last one added to any region, the silent
 * log included, so each ends in one or two no-break spaces by turns.
 * @param {string} text
 */
const distinct = (text) => text + "\u00a0".repeat(1 + (utterances++ % 2));

/** About how many milliseconds a voice still needs for what has been announced. */
export const speechLeft = () => Math.max(quietAt - performance.now(), 0);

/** A key or a tap stops a screen reader, which then has nothing left to say. */
function noteSilence() {
  quietAt = 0;
}

/** Say `text`, after all that came before it. @param {string} text */
export function announce(text) {
  emit({ type: "announcing" });
  quietAt = performance.now() + speechLeft() + LETTER_MS * text.length;
  if (unsaid.push(text) === 1) setTimeout(sayAll, Math.max(GATHER_MS, saidAt + APART_MS - performance.now()));
  speak(text);
}

function sayAll() {
  const node = el("p", {}, distinct(unsaid.splice(0).join(" ")));
  byId("announcer").append(node);
  saidAt = performance.now();
  setTimeout(() => node.remove(), 10000);
}

/** Show and say the answer to a question. A lasting one does not depend on the position. @param {string} text */
export function answer(text, lasting = false) {
  fill(byId("answer"), [paragraph(distinct(text))]);
  byId("reply").classList.add("open");
  setOverlay("answer", clearAnswer);
  clearTimeout(answerTimer);
  readBy = performance.now() + (lasting ? HELP_MS : Math.min(GLANCE_MS + LETTER_MS * text.length, READ_MS));
  if (lasting) byId("answer").scrollIntoView({ block: "nearest" });
  speak(text);
}

export const hasAnswer = () => byId("answer").firstChild !== null;

export function clearAnswer() {
  if (document.activeElement === byId("answered")) focusHome();
  fill(byId("answer"), []);
  byId("reply").classList.remove("open");
  setOverlay("answer", null);
}

/** Show and say what went wrong. It stays until the player does something else. @param {string} text */
export function warn(text) {
  fill(byId("alert"), [paragraph(distinct(text))]);
  document.body.classList.add("warned");
  byId("alert").scrollIntoView({ block: "nearest" });
  speak(text);
}

export const hasWarning = () => byId("alert").firstChild !== null;

export function clearWarning() {
  fill(byId("alert"), []);
  document.body.classList.remove("warned");
}

export function mountAnnouncer() {
  let moment = 0;
  let couldMove = false;

  // When the game moves on, the answer goes, once there has been time to read it.
  on("change", function expireAnswer() {
    const moved = couldMove;
    couldMove = isMyMove();
    if (moment === state.moment) return;
    moment = state.moment;
    if (moved) readBy = 0;
    clearTimeout(answerTimer);
    answerTimer = setTimeout(clearAnswer, readBy - performance.now());
  });

  onClick("answered", clearAnswer);
  for (const event of ["click", "keydown"]) document.addEventListener(event, noteSilence, true);
  for (const event of ["click", "input"]) document.addEventListener(event, clearWarning, true);
}
