// Where the page gets its tables, translations and downloads: from the server that it came from.
// The offline app replaces these members with its own, in app/web/backend.js.

import { token } from "./storage.js";
import { codeIn } from "./table_code.js";

/** @typedef {Pick<WebSocket, "readyState" | "close"> & {send: (text: string) => void, onopen?: any, onmessage?: any, onclose?: any}} Socket */
/**
 * A table as this device last saw it. `game` is the number of the game that was under way, and `kind` says that
 * the table was opened by Play now, or for people who share this device. `stake` says what is played for, and
 * `played` is the date of the last evening. `player` is this device's first.
 * @typedef {{code: string, names: string[], touched?: number, game?: number, kind?: "bots" | "together", stake?: string, played?: string, player?: string}} Visit
 */

/** @param {string[]} languages */
export const query = (languages) => `?languages=${encodeURIComponent(languages.join(","))}`;

export const backend = {
  /** Whether the table is in this device, where nobody else can come and no connection is lost. */
  local: false,

  /** @returns {Socket} */
  socket() {
    const early = Reflect.get(window, "earlySocket");
    Reflect.deleteProperty(window, "earlySocket");
    return early?.readyState <= WebSocket.OPEN
      ? early
      : new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  },

  /** @param {string} code */
  address: (code) => `/t/${code}`,

  /** The table in this page's address: "" for none, and "-" for a malformed one. */
  code: () => (location.pathname.startsWith("/t/") ? codeIn(location.pathname) || "-" : ""),

  /** @param {string[]} languages */
  words: (languages) => fetch(`/messages${query(languages)}`),

  /** One of a table's files. A locked table requires the token. @param {string} code @param {string} path @param {string[]} languages */
  file: (code, path, languages) =>
    fetch(`/t/${code}/${path}${query(languages)}&translated`, {
      headers: { "LRC-Token": token }, // Authorization would replace a proxy's sign-in.
    }),

  /** The tables to offer on the front page, given those that this device has sat at. @param {Visit[]} visited */
  tables: async (visited) => visited,
};
