// The one way in which the parts of the page notify each other. Listeners run in the order of their mounting.

/**
 * Besides the server's messages, there are these events:
 *
 * - lost: the connection has gone.
 * - unsent: a player's choice may not have reached the table, and will not be sent again.
 * - words: the translations have been loaded, for the first time or in a new language.
 * - ready: the first translations are in place, so the page can begin.
 * - language: the table has been asked to speak the new language.
 * - change: the state has changed, and the views are about to draw it. A listener cannot change it further.
 * - drawn: the views have drawn it.
 * - scene: the dice have been thrown, or a roll that is being shown has taken a step.
 * - shown: an update is in the state and on the screen. It is `timely` unless the page is catching up.
 * - starting: the host has pressed Start, and the command is about to be sent.
 * - announcing: something is about to be announced, and what was held back must go before it.
 * - finished: this page's player has finished the evening.
 * - sheet: a sheet has opened or closed.
 * - upgrade: `install` would move the page to a new build, or is null if there is none.
 *
 * @typedef {wire.Response
 *   | {type: "lost"} | {type: "unsent"} | {type: "words"} | {type: "language"} | {type: "sheet"} | {type: "starting"} | {type: "finished"} | {type: "announcing"}
 *   | {type: "change", table: wire.TableView} | {type: "drawn", table: wire.TableView} | {type: "scene", table: wire.TableView}
 *   | {type: "ready"} | {type: "shown", update: wire.Update, timely: boolean}
 *   | {type: "upgrade", install: (() => unknown) | null}} PageEvent
 */

/** @type {Record<string, ((event: any) => void)[]>} */
const listeners = {};

/** @template {PageEvent["type"]} K @param {K} type @param {(event: PageEvent & {type: K}) => void} listener */
export function on(type, listener) {
  listeners[type] = [...(listeners[type] ?? []), listener];
}

/** @param {PageEvent} event */
export function emit(event) {
  for (const listener of listeners[event.type] ?? []) isolate(() => listener(event));
}

/** Call `work`, and carry on if it throws. @param {() => void} work */
export function isolate(work) {
  try {
    work();
  } catch (error) {
    throwLater(error);
  }
}

/** The error still reaches the console and fails the tests, but stops nothing. @param {unknown} error */
export function throwLater(error) {
  setTimeout(() => {
    throw error;
  });
}
