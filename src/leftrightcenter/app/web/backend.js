// The backend for the offline app: it answers the page's requests in place of a server.

import { backend } from "../../web/core/backend.js";
import { Altered } from "./failures.js";
import { connection, listing, store } from "./indexeddb.js";
import { BUILD, fetchFile } from "./offline/assets.js";
import { Python } from "./python/client.js";

const REMEMBERED_ANSWERS = 50;

/** @type {Map<number, import("../../web/core/backend.js").Socket>} */
const sockets = new Map();
/** @type {Python | undefined} */
let oddsWorker;
/** @type {Map<string, Promise<unknown>>} */
const answers = new Map();

/** The second Python starts when it is first needed, and again after it has failed. @param {boolean} asked whether a player wants it */
export function startOddsWorker(asked = false) {
  if (!oddsWorker || oddsWorker.failure) {
    oddsWorker = new Python("odds", {});
    oddsWorker.start(asked);
    answers.clear();
  }
  return oddsWorker;
}

/** @param {string} question */
function odds(question) {
  const python = startOddsWorker();
  const answer = answers.get(question) ?? python.ask("odds", question);
  answers.set(question, answer);
  if (answers.size > REMEMBERED_ANSWERS) answers.delete([...answers.keys()][0]);
  return answer;
}

export const table = new Python("table", {
  ...store,
  odds,
  odds_asked: () => startOddsWorker(true),
  say: (/** @type {number} */ socket, /** @type {string} */ data) =>
    sockets.get(socket)?.onmessage?.({ data }),
  hang_up: (/** @type {number} */ socket) => sockets.get(socket)?.onclose?.(),
});

/** The language for the first of `wishes` that has one. The build lists the choices that the server would make. @param {string[]} wishes */
function languageFor(wishes) {
  for (const wish of wishes) {
    const parts = wish.toLowerCase().split(/[-_]/);
    const tags = parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join("-"));
    const language = BUILD.languages[tags.find((tag) => tag in BUILD.languages) ?? ""];
    if (language) return language;
  }
  return BUILD.languages.en;
}

export function mountLocalBackend() {
  let opened = 0;

  backend.local = true;
  backend.address = (code) => `?t=${code}`;
  backend.code = () => new URLSearchParams(location.search).get("t") ?? "";
  backend.tables = async (visited) => {
    const stored = await listing().catch(() => []);
    return stored.map((one) => ({ ...visited.find(({ code }) => code === one.code), ...one }));
  };
  // It is not known whether the last write was stored, so the table stops, and a reload reads what is there.
  connection.onlost = (error) => table.fail(error);

  backend.words = async (languages) => {
    const words = fetchFile(BUILD, `${languageFor(languages)}.json`);
    words.catch((error) => error instanceof Altered && table.fail(error));
    return new Response(await words);
  };

  backend.file = async (code, path, languages) => {
    const [ok, text] = await table.ask("download", code, path, languages);
    const headers = { "Content-Type": "application/octet-stream" };
    return new Response(text, { status: ok ? 200 : 400, headers });
  };

  backend.socket = () => {
    const number = ++opened;
    const socket = {
      readyState: WebSocket.OPEN,
      send: (/** @type {string} */ text) => table.tell("send", number, text),
      close() {
        sockets.delete(number);
        table.tell("close", number);
      },
    };
    sockets.set(number, socket);
    return socket;
  };
}
