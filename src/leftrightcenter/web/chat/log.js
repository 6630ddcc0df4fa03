// The game log and the chat's lines, which can be read back. digest.js tells them as they come.

import { byId, el } from "../core/dom.js";
import { on } from "../core/events.js";
import { say } from "../core/i18n.js";
import { mine, state } from "../core/state.js";
import { learn, named } from "../ui/names.js";
import { createTeller } from "./digest.js";
import { append } from "./scrolling.js";

const MOST_LINES = 1000;
const FEW_LINES = 3; // Up to this many missed lines are announced after a reconnection.

/** @param {wire.Line} line */
export const chatIn = ({ event }) => (event.type === "notice" && event.kind === "chat" ? event : null);

export function mountLog() {
  const tell = createTeller();
  let lastId = -1;
  /** The table and the language that the lines are from. */
  let source = "";

  /** @param {wire.Line} line @param {boolean} live */
  function add(line, live) {
    lastId = line.id;
    if (!line.phrases.length) return;
    const isChat = chatIn(line);
    const box = byId(isChat ? "chat" : "log");
    const text = say(line.phrases, mine(), state.preferences.brief) || say(line.phrases, mine());
    if (line.event.type === "notice") learn([line.event.name ?? ""]);
    if (box.childElementCount >= MOST_LINES) box.firstElementChild?.remove();
    append(box, el("p", { class: line.event.type }, ...named(text)));
    if (live && !(isChat && state.preferences.muteChat)) tell(line, text);
  }

  /** Take in the history that comes with every connection. @param {wire.Line[]} lines */
  function catchUp(lines) {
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

  on("shown", function tellLines({ update: { lines, history } }) {
    if (history) catchUp(lines);
    else for (const line of lines) add(line, true);
  });
}
