// The connection to the server, which comes back by itself. Each message from the server is emitted as an event.

import { backend } from "./backend.js";
import { emit } from "./events.js";
import { preferredLanguages } from "./i18n.js";
import { chosenLook, heard, recall, token } from "./storage.js";
import { forbidInView } from "./views.js";

const VERSION = 1;
const QUIET_MS = 6000; // After this much silence, the page pings the server.
const ANSWER_MS = 3000; // After this long without an answer, it reconnects.
const RETRY_MS = [100, 400, 1000, 2000];
/** These change nothing that lasts, or are sent again by the page itself, so their loss needs no telling. */
const PASSING = ["ask", "recall", "nudge", "react", "speak"];

/** @type {import("./backend.js").Socket | null} */
let socket = null;
/** The table to connect to. @type {{code: string, name?: string, screen?: boolean, password?: string, permit?: string} | null} */
let wanted = null;
let welcomed = false;
/** Whether this device is asking for a seat at a locked table, which hangs up until it has decided. */
let claiming = false;
let failures = 0;
let everOpened = false;
let timer = 0;
let awaitingAnswer = false;
/** The messages of `deliver` that no pong has confirmed yet, each with its callback. @type {Map<wire.Request, () => void>} */
const unconfirmed = new Map();
/** What to do at each pong that is still to come. @type {(() => void)[]} */
let pongs = [];
/** This stands in `pongs` for each choice of `send` that is not confirmed yet. */
const IN_DOUBT = () => {};

/** Go to the table with `code`, or with none open a new one. @param {NonNullable<typeof wanted>} table */
export function connect(table) {
  wanted = table;
  open();
}

/**
 * Send a message at most once. Returns false if there is no connection.
 * If a player's choice cannot be sent, or the connection is lost before it is confirmed, "unsent" is emitted.
 * @param {wire.Request} message
 */
export function send(message) {
  const sent = write(message);
  if (PASSING.includes(message.type)) return sent;
  if (sent) afterAnswers(IN_DOUBT);
  else emit({ type: "unsent" });
  return sent;
}

/** @param {wire.Request} message */
function write(message) {
  forbidInView("send a command");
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
  forbidInView("send a command");
  unconfirmed.set(message, then);
  transmit(message);
}

/** Like `afterAnswers`, but it outlasts a lost connection. @param {() => void} then */
export const afterDelivery = (then) => deliver({ type: "ping" }, then);

/** @param {wire.Request} message */
function transmit(message) {
  if (message.type !== "ping") write(message); // afterAnswers sends a ping anyway.
  afterAnswers(() => {
    unconfirmed.get(message)?.();
    unconfirmed.delete(message);
  });
}

/** Call `then` once the server has dealt with all that was sent so far. @param {() => void} then */
export function afterAnswers(then) {
  if (!write({ type: "ping" })) return;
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
const expect = (ms) => backend.local || wait(ms, reconnect);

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
  const doubtful = pongs.includes(IN_DOUBT);
  drop();
  if (!claiming) emit({ type: "lost" });
  if (doubtful) emit({ type: "unsent" });
  wait(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)] * (1 + Math.random() / 2), open);
}

function open() {
  drop();
  const opened = backend.socket();
  socket = opened;
  const greet = () => {
    everOpened = true;
    /** @type {wire.Hello} */
    const hello = {
      type: "hello",
      version: VERSION,
      token,
      languages: preferredLanguages(),
      look: chosenLook(),
      operator: (!wanted?.screen && recall("operator", "")) || undefined,
      utc_offset: -new Date().getTimezoneOffset(),
      heard: heard()[`t${wanted?.code}`],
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
  claiming = message.type === "error" && message.code === "claimed";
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

/** A phone that slept may hold a connection that is long dead, so it is checked on waking. */
export function mountSocket() {
  for (const event of ["visibilitychange", "resume"])
    document.addEventListener(event, () => document.hidden || probe());
  for (const event of ["online", "pageshow"]) window.addEventListener(event, probe);
}
