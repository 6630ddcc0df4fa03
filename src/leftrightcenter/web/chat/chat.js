// Writing to the chat, and the mark for what is unread. What was said is shown by log.js.

import { byId, el, field, onSubmit, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { t } from "../core/i18n.js";
import { deliver } from "../core/socket.js";
import { hasCompany, mine, state } from "../core/state.js";
import { randomHex, recall, rememberRecent } from "../core/storage.js";
import { drawNameChoice } from "../ui/names.js";
import { openSheet } from "../ui/sheets.js";
import { chatIn } from "./log.js";
import { append } from "./scrolling.js";

const SLOW_MS = 800; // A message that arrives this soon is not shown as unsent.

export function mountChat() {
  const speaker = field("speaker");
  /** Messages that the server has yet to deal with, oldest first. @type {{text: string, settle: () => void}[]} */
  const unsent = [];
  /** The id of each person's last message. @type {Map<string, number>} */
  const lastFrom = new Map();

  onSubmit("chat-form", () => {
    const text = field("message").value;
    if (!text.trim()) return;
    field("message").value = "";
    field("message").focus({ preventScroll: true }); // Otherwise a tap on Send would put the keyboard away.
    const note = el("p", { class: "unsent" }, t("Not sent yet: {text}", { text }));
    const timer = setTimeout(() => append(byId("chat"), note), SLOW_MS);
    const settle = () => {
      clearTimeout(timer);
      note.remove();
      unsent.shift();
    };
    unsent.push({ text, settle });
    deliver({ type: "chat", text, name: speaker.value, key: randomHex() }, settle);
  });

  on("error", ({ request, final }) => {
    if (unsent.length && (request === "chat" || final) && !field("message").value)
      field("message").value = unsent[0].text;
    while (final && unsent.length) unsent[0].settle();
  });

  function markUnread() {
    const table = `t${state.code}`;
    const read = recall("read", /** @type {Record<string, number>} */ ({}))[table] ?? -1;
    const newest = Math.max(-1, ...[...lastFrom].map(([name, id]) => (mine().includes(name) ? -1 : id)));
    const seen = openSheet() === "chat-sheet" && !state.preferences.muteChat && !document.hidden;
    if (seen && newest > read) rememberRecent("read", table, newest);
    byId("chat-tab")?.toggleAttribute("data-unread", newest > read && !seen && !state.preferences.muteChat);
  }

  on("update", ({ lines, history }) => {
    if (history) lastFrom.clear();
    for (const line of lines) {
      const chat = chatIn(line);
      if (chat) lastFrom.set(chat.name ?? "", line.id);
    }
    markUnread();
  });

  on("drawn", markUnread);
  on("sheet", markUnread);
  document.addEventListener("visibilitychange", markUnread);

  return () => {
    const names = mine();
    show(byId("chat-tab"), hasCompany() || lastFrom.size || openSheet() === "chat-sheet");
    show(byId("chat"), !state.preferences.muteChat);
    show(byId("chat-form"), names.length && !state.preferences.muteChat);
    show(speaker, names.length > 1);
    drawNameChoice(speaker, names);
  };
}
