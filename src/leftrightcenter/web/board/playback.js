// Plays each update on the board, with its dice, chips and sounds.

import { on } from "../core/events.js";
import { setState, state } from "../core/state.js";
import { diceOf, eventsOf, pause, playUpdates, SHOW_MS } from "../core/updates.js";
import { play } from "../ui/sound.js";
import { celebrate, flightsOf, fly, mayAnimate, sweepPot, tumble } from "./animation.js";
import { sideOf } from "./geometry.js";

/** @param {wire.Update} update */
async function animate(update) {
  const [{ table }, events] = [state, eventsOf(update)];
  const thrown = events.find((event) => event.type === "rolled" || event.type === "threw");
  const flights = events.flatMap(flightsOf);
  if (!table || !(thrown || flights.length)) return;
  const ms = mayAnimate() ? SHOW_MS[table.pace] / 2 : 0;
  // Whoever taps in real dice must never wait for the picture.
  const waits = ms > 0 && !table.setup?.real_dice;
  if (waits) setState({ behind: true, dice: thrown ? diceOf(thrown) : state.dice });
  if (thrown) play("dice", sideOf(thrown.seat));
  if (thrown && waits) {
    tumble(thrown.seat, ms);
    await pause(ms);
  }
  for (const [index, [, to]] of flights.entries())
    play(to === "pot" ? "pot" : "chip", sideOf(to), (ms / 1000) * 0.6 + index * 0.1);
  if (ms) fly(flights, ms);
  if (waits && flights.length) await pause(ms);
}

export function mountPlayback() {
  playUpdates(animate);

  on("shown", function celebrateWin({ update, timely }) {
    const won = eventsOf(update).find((event) => event.type === "won");
    if (!timely || !won) return;
    play("win", sideOf(won.winners[0]), 0.3);
    if (!mayAnimate()) return;
    celebrate(won.winners[0]);
    sweepPot(won);
  });
}
