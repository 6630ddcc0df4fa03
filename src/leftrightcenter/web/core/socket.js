// The connection to the server, which comes back by itself.

import { chosenLook, token } from "./storage.js";
import { site } from "./backend.js";
import { wishes } from "./i18n.js";

/** The server's messages, and "lost" when the connection goes. @typedef {wire.Response | {type: "lost"}} Incoming */

const VERSION = 1;
const QUIET_MS = 6000; // before asking whether the server is still there
const ANSWER_MS = 3000; // before giving a connection up
const RETRY_MS = [100, 400, 1000, 2000];

/** @type {Record<string, ((message: any) => void)[]>} */
const listeners = {};
/** @type {import("./backend.js").Socket | null} */
let socket = null;
/** @type {{code: string, name?: string, screen?: boolean} | null} */
let wanted = null;
let welcomed = false;
let knocking = false; // at a locked table, which hangs up until it has decided on our claim
let failures = 0;
let everOpened = false;
let timer = 0;
let awaitingAnswer = false;
/** Messages that are safe to repeat, kept until the server has been heard after them. @type {Map<wire.Request, () => void>} */
const unconfirmed = new Map();
/** What to do at each pong that is still to come. @type {(() => void)[]} */
let pongs = [];

/** @template {Incoming["type"]} K @param {K} type @param {(message: Incoming & {type: K}) => void} listener */
export function on(type, listener) {
  listeners[type] = [...(listeners[type] ?? []), listener];
}

/** @param {Incoming} message */
function emit(message) {
  for (const listener of listeners[message.type] ?? []) listener(message);
}

/** Go to the table with `code`, or with none open a new one. @param {NonNullable<typeof wanted>} table */
export function connect(table) {
  wanted = table;
  open();
}

/** False if there is no connection. @param {wire.Request} message */
export function send(message) {
  if (!welcomed || !socket) return false;
  socket.send(JSON.stringify(message));
  return true;
}

export const hasOpened = () => everOpened;

/**
 * Send a message that does no harm twice, and again after reconnecting if need be.
 * @param {wire.Request} message @param {() => void} then is called once the server has dealt with it
 */
export function deliver(message, then = () => {}) {
  unconfirmed.set(message, then);
  transmit(message);
}

/** @param {wire.Request} message */
function transmit(message) {
  if (!send(message)) return;
  afterAnswers(() => {
    unconfirmed.get(message)?.();
    unconfirmed.delete(message);
  });
}

/** Call `then` once the server has dealt with all that was sent so far. @param {() => void} then */
export function afterAnswers(then) {
  if (!send({ type: "ping" })) return;
  pongs.push(then);
  if (!awaitingAnswer) expect(ANSWER_MS);
  awaitingAnswer = true;
}

/** @param {number} ms @param {() => void} then */
function wait(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

/** A table in this device may be slow, but is never out of reach. @param {number} ms */
const expect = (ms) => site.local || wait(ms, reconnect);

function probe() {
  if (welcomed) afterAnswers(() => {});
  else if (wanted && !socket) open();
}

function drop() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  clearTimeout(timer);
  socket = null;
  welcomed = awaitingAnswer = false;
  pongs = [];
}

function reconnect() {
  drop();
  if (!knocking) emit({ type: "lost" });
  wait(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (1 + Math.random() / 2), open);
}

function open() {
  drop();
  const opened = site.socket();
  socket = opened;
  const greet = () => {
    everOpened = true;
    /** @type {wire.Hello} */
    const hello = {
      type: "hello",
      version: VERSION,
      tolerant: true,
      token,
      languages: wishes(),
      look: chosenLook(),
      ...wanted,
    };
    opened.send(JSON.stringify(hello));
  };
  if (opened.readyState === WebSocket.OPEN) greet();
  else opened.onopen = greet;
  opened.onmessage = (/** @type {{data: string}} */ event) => receive(JSON.parse(event.data));
  opened.onclose = reconnect;
  expect(ANSWER_MS * Math.min(2 + failures, 5));
}

/** @param {wire.Response} message */
function receive(message) {
  awaitingAnswer = false;
  knocking = message.type === "error" && message.code === "claimed";
  wait(QUIET_MS, probe);
  if (message.type === "welcome") {
    wanted = { code: message.code, screen: wanted?.screen };
    welcomed = true;
    failures = 0;
    for (const waiting of unconfirmed.keys()) transmit(waiting);
  } else if (message.type === "pong") {
    pongs.shift()?.();
  } else if (message.type === "error" && message.final) {
    wanted = null;
    unconfirmed.clear();
    drop();
  }
  emit(message);
}

// A phone that slept may hold a connection that is long dead.
for (const event of ["visibilitychange", "resume"])
  document.addEventListener(event, () => document.hidden || probe());
for (const event of ["online", "pageshow"]) window.addEventListener(event, probe);
