// Shows and tells each update: dice, chips, sounds, the log, and whose turn it is.

import { byId } from "../core/dom.js";
import { announce, catchUp, outdateAnswer, tell } from "../chat/log.js";
import { celebrate, facesOf, flightsOf, fly, mayAnimate, showDice } from "./animation.js";
import { tellNews } from "../score/missed.js";
import { pace, pause, SHOW_MS } from "../core/updates.js";
import { buzz, play } from "./sound.js";
import { actor, askedSeats, isMyMove, isRunning, mine, render, state } from "../core/state.js";
import { say } from "../core/i18n.js";

let prompted = "";

pace(perform, settle);

/** @param {wire.Update} update */
async function perform(update) {
  const { table } = state;
  const events = update.lines.map((line) => line.event);
  const thrown = events.find((event) => event.type === "rolled" || event.type === "threw");
  const flights = events.flatMap(flightsOf);
  if (!table || !(thrown || flights.length)) return;
  const ms = mayAnimate() ? SHOW_MS[table.pace] / 2 : 0;
  // Whoever taps in real dice must never wait for the picture.
  const waits = ms > 0 && !table.setup?.real_dice;
  if (waits) {
    state.behind = true;
    render();
  }
  if (thrown) {
    showDice(facesOf(thrown), thrown.seat, waits ? ms : 0);
    play("dice", thrown.seat);
    if (waits) await pause(ms);
  }
  for (const [index, [, to]] of flights.entries())
    play(to === "pot" ? "pot" : "chip", to, (ms / 1000) * 0.6 + index * 0.1);
  if (ms) fly(flights, ms);
  if (waits && flights.length) await pause(ms);
}

/** @param {wire.Update} update @param {boolean} timely @param {boolean} moved */
function settle(update, timely, moved) {
  if (moved) outdateAnswer();
  for (const { event } of update.lines) {
    if (event.type === "began" || event.type === "undone") showDice([]);
    else if (!timely && facesOf(event).length) showDice(facesOf(event));
  }
  render();
  (update.history ? catchUp : tell)(update.lines);
  tellNews(update);
  const winner = update.lines.map((line) => line.event).find((event) => event.type === "won")?.winners[0];
  if (timely && winner !== undefined) {
    play("win", winner, 0.3);
    if (mayAnimate()) celebrate(winner);
  }
  prompt(Boolean(update.history));
  document.dispatchEvent(new CustomEvent("shown", { detail: { update, timely } }));
}

/** Tell this device's player, once, that the game is waiting for them. @param {boolean} justConnected */
function prompt(justConnected) {
  const game = state.game;
  const asked = askedSeats().length > 0;
  const due = `${state.moment} ${actor()}`;
  if (justConnected && !isRunning()) {
    const result = say(state.table?.result?.headline ?? [], mine());
    announce(`${result} ${byId("prompt").textContent}`.trim());
  }
  if (!game || !isRunning() || state.behind) return;
  if (justConnected || ((asked || isMyMove()) && due !== prompted)) announce(say(game.prompt, mine()));
  if (isMyMove() && due !== prompted && !state.table?.setup?.real_dice) {
    play("turn", "pot", 0.15);
    buzz(80);
  }
  if (asked || isMyMove()) prompted = due;
}
