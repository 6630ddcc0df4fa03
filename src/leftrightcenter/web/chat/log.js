// The game log, the chat, and all else that is announced.
//
// Chromium hands live changes to a screen reader in batches, and in no set order within a batch. So the log
// and the chat are only for reading back, and all that is to be heard together goes to one live region as
// one text.

import { byId, el, fill } from "../core/dom.js";
import { preferences } from "../core/storage.js";
import { learn, named } from "../ui/names.js";
import { append } from "./scrolling.js";
import { speak } from "../board/sound.js";
import { mine, state } from "../core/state.js";
import { say } from "../core/i18n.js";

const MOST_LINES = 1000;
const FEW_LINES = 3; // so few missed lines are announced after a reconnection
const GATHER_MS = 120;
const APART_MS = 400; // longer than one of Chromium's batches
const LOOK_MS = 6000; // an answer stays for this long, and longer for each letter
const LETTER_MS = 60;

let lastId = -1;
let source = "";
/** @type {string[]} */
const unsaid = [];
let saidAt = -APART_MS;
let utterances = 0;
let readBy = 0;
let answerTimer = 0;

/**
 * A new node for a live region. Orca drops a text that equals the last one added to any region, the silent
 * log included, so each ends in one or two no-break spaces by turns.
 * @param {string} text @param {(text: string) => (Node | string)[]} parts
 */
const utterance = (text, parts = named) =>
  el("p", {}, ...parts(text + "\u00a0".repeat(1 + (utterances++ % 2))));

/** @param {wire.Line} line */
export const chatIn = ({ event }) => (event.type === "notice" && event.kind === "chat" ? event : null);

/** @param {wire.Line} line @param {boolean} live */
function add(line, live) {
  lastId = line.id;
  if (!line.phrases.length) return;
  const isChat = chatIn(line);
  const box = byId(isChat ? "chat" : "log");
  const text = say(line.phrases, mine(), preferences.brief) || say(line.phrases, mine());
  if (line.event.type === "notice") learn([line.event.name ?? ""]);
  if (box.childElementCount >= MOST_LINES) box.firstElementChild?.remove();
  append(box, el("p", { class: line.event.type }, ...named(text)));
  if (live && !(isChat && preferences.muteChat)) announce(text);
  if (live && isChat && !preferences.muteChat) showBubble(text);
}

/** The chat may be out of sight, so its latest line also shows under the table. @param {string} text */
function showBubble(text) {
  const node = el("span", {}, "💬 ", ...named(text));
  fill(byId("bubble"), [node]);
  setTimeout(() => node.remove(), 12000);
}

/** @param {wire.Line[]} lines */
export function tell(lines) {
  for (const line of lines) add(line, true);
}

/** Take in the history that comes with every connection. @param {wire.Line[]} lines */
export function catchUp(lines) {
  const newest = lines.length ? lines[lines.length - 1].id : -1;
  const now = `${state.code} ${document.documentElement.lang}`;
  const afresh = source !== now || newest < lastId;
  if (afresh) {
    for (const node of document.querySelectorAll("#log p, #chat p")) node.remove();
    [source, lastId] = [now, -1];
  }
  const missed = lines.filter((line) => line.id > lastId);
  for (const line of missed) add(line, !afresh && missed.length <= FEW_LINES && !line.news);
}

/** Say `text`, after all that came before it. @param {string} text */
export function announce(text) {
  if (unsaid.push(text) === 1) setTimeout(sayAll, Math.max(GATHER_MS, saidAt + APART_MS - performance.now()));
  speak(text);
}

function sayAll() {
  const node = utterance(unsaid.splice(0).join(" "), (text) => [text]);
  byId("announcer").append(node);
  saidAt = performance.now();
  setTimeout(() => node.remove(), 10000);
}

/** Show and say the answer to a question. A lasting one outlives other people's moves. @param {string} text */
export function answer(text, lasting = false) {
  byId("answer").classList.toggle("lasting", lasting);
  fill(byId("answer"), [utterance(text)]);
  clearTimeout(answerTimer);
  readBy = lasting ? 0 : performance.now() + LOOK_MS + LETTER_MS * text.length;
  if (lasting) byId("answer").scrollIntoView({ block: "nearest" });
  speak(text);
}

/** The game has moved on, so the answer goes, once there has been time to read it. */
export function outdateAnswer() {
  clearTimeout(answerTimer);
  if (byId("answer").classList.contains("lasting")) return;
  answerTimer = setTimeout(() => fill(byId("answer"), []), readBy - performance.now());
}

/** Show and say what went wrong. It stays until the player does something else. @param {string} text */
export function warn(text) {
  fill(byId("alert"), [utterance(text)]);
  speak(text);
}

for (const event of ["click", "input"]) document.addEventListener(event, () => fill(byId("alert"), []), true);
