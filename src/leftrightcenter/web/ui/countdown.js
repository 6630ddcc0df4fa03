// Counts the seconds until the table rolls for somebody who is away, or by the turn timer.

import { on } from "../core/events.js";
import { state } from "../core/state.js";

/** Call `show` after each update, and then as time passes. @param {(seconds: number | null) => void} show is given null if nothing is counted */
export function countDown(show) {
  /** @type {wire.GameView | null} */
  let counted = null;
  let ticker = 0;
  /** An update is shown only after its animation, while the table has been counting. @type {WeakMap<wire.GameView, number>} */
  const arrivals = new WeakMap();
  on("update", ({ game }) => game && arrivals.set(game, Date.now()));
  on("change", function restartCountdown() {
    if (counted === state.game) return;
    counted = state.game;
    clearInterval(ticker);
    const seconds = counted?.grace ?? counted?.timer ?? null;
    const until = ((counted && arrivals.get(counted)) ?? Date.now()) + (seconds ?? 0) * 1000;
    const tick = () => show(seconds === null ? null : Math.max(Math.ceil((until - Date.now()) / 1000), 0));
    tick();
    if (seconds !== null) ticker = setInterval(tick, 500);
  });
}
