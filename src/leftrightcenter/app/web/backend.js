// What a server is to the page, done in this device.

import { BUILD, fetchFile } from "./offline/assets.js";
import { Python } from "./python/client.js";
import { listing, shelf } from "./indexeddb.js";
import { site } from "../../web/core/backend.js";

const REMEMBERED_ANSWERS = 50;

/** @type {Map<number, import("../../web/core/backend.js").Socket>} */
const sockets = new Map();
let opened = 0;
/** @type {Python | undefined} */
let adviser;
/** @type {Map<string, Promise<unknown>>} */
const answers = new Map();

/** The second Python starts when it is first needed, and again after it has failed. */
export function startAdviser() {
  if (!adviser || adviser.failed) {
    adviser = new Python("odds", {});
    adviser.start();
    answers.clear();
  }
  return adviser;
}

/** @param {string} question */
function odds(question) {
  const python = startAdviser();
  const answer = answers.get(question) ?? python.ask("odds", question);
  answers.set(question, answer);
  if (answers.size > REMEMBERED_ANSWERS) answers.delete([...answers.keys()][0]);
  return answer;
}

export const table = new Python("table", {
  ...shelf,
  odds,
  say: (/** @type {number} */ socket, /** @type {string} */ data) =>
    sockets.get(socket)?.onmessage?.({ data }),
  hang_up: (/** @type {number} */ socket) => sockets.get(socket)?.onclose?.(),
});

/** The language for the first of `wishes` that has one. The build has listed them by narration's own choice. @param {string[]} wishes */
function languageFor(wishes) {
  for (const wish of wishes) {
    const parts = wish.toLowerCase().split(/[-_]/);
    const tags = parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join("-"));
    const language = BUILD.languages[tags.find((tag) => tag in BUILD.languages) ?? ""];
    if (language) return language;
  }
  return BUILD.languages.en;
}

site.local = true;
site.address = (code) => `?t=${code}`;
site.code = () => new URLSearchParams(location.search).get("t") ?? "";
site.words = async (languages) => new Response(await fetchFile(BUILD, `${languageFor(languages)}.json`));
site.tables = () => listing().catch(() => []);

site.file = async (code, path, languages) => {
  const [ok, text] = await table.ask("download", code, path, languages);
  return new Response(text, {
    status: ok ? 200 : 400,
    headers: { "Content-Type": "application/octet-stream" },
  });
};

site.socket = () => {
  const number = ++opened;
  const socket = {
    readyState: WebSocket.OPEN,
    onopen: null,
    onmessage: null,
    onclose: null,
    send: (/** @type {string} */ text) => table.tell("send", number, text),
    close() {
      sockets.delete(number);
      table.tell("close", number);
    },
  };
  sockets.set(number, socket);
  return socket;
};
