// Going to a table: one attempt at a time, which can be repeated with a password or another name.

import { on } from "./events.js";
import { connect } from "./socket.js";
import { recall, remember } from "./storage.js";

let connecting = false;
let lockedOut = false;
/** The latest attempt. `arrive` is what to do once its table has been shown. */
let attempt = { code: "", name: "", arrive: () => {} };
/** The server's password, once typed. It is never stored. */
let password = "";

export const isConnecting = () => connecting;

export const isLockedOut = () => lockedOut;

export const lastCode = () => attempt.code;

/** Whether this error means that the table does not exist. @param {string} code */
export const isGone = (code) => ["no-table", "deleted"].includes(code);

/** Whether this error leaves the device outside the table. @param {wire.Error} error */
export const isTurnedAway = ({ code, final }) => final || code === "claimed";

/** Go to the table with `code`, or with none open a new one. @param {string} code @param {string} name */
export function go(code, name, arrive = () => {}) {
  if (connecting) return;
  connecting = true;
  attempt = { code, name, arrive };
  connect({ code, name, ...(code ? {} : { password, permit: recall("permit", "") }) });
}

export const goAgain = (name = attempt.name) => go(attempt.code, name, attempt.arrive);

/** @param {string} typed */
export function tryPassword(typed) {
  password = typed;
  goAgain();
}

export function mountDoor() {
  on("welcome", ({ code, permit }) => {
    [attempt.code, lockedOut] = [code, false];
    if (permit) remember("permit", permit); // The password has earned it.
  });

  on("error", (error) => {
    if (error.code === "password") password = "";
    if (!isTurnedAway(error)) return;
    connecting = !error.final;
    lockedOut = ["locked", "claimed", "refused"].includes(error.code);
  });

  on("shown", () => {
    const { arrive } = attempt;
    attempt.arrive = () => {};
    arrive();
  });
}
