// Takes the table's updates into the state, one after another.
// The server has settled a roll already; the page only shows it at the table's pace.

import { emit, isolate, on, throwLater } from "./events.js";
import { setState, state } from "./state.js";

const LATE_MS = 2500; // An update that has waited this long is no longer animated.

/** What the server has sent last, which may not be shown yet. */
export const latest = { table: /** @type {wire.TableView | null} */ (null), moment: -1 };

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {wire.Update} update */
export const eventsOf = (update) => update.lines.map((line) => line.event);

/** What an update changes in the state. @param {wire.Update} update */
function changesOf(update) {
  let { dice, roller, lastThrows, potWinners, returnedSeat } = state;
  for (const { event, dice: thrown = [] } of update.lines) {
    if (["rolled", "threw", "began", "undone"].includes(event.type)) dice = thrown;
    if (event.type === "rolled" || event.type === "threw") roller = event.seat;
    if (["rolled", "began", "undone"].includes(event.type)) returnedSeat = -1;
    if (event.type === "returned") returnedSeat = event.seat;
    if (event.type === "threw") lastThrows = [...(state.game?.throws ?? []), event];
    if (event.type === "rolled" || event.type === "began") lastThrows = [];
    if (event.type === "won") potWinners = event.pot_winners;
  }
  const table = update.table ?? state.table;
  // After a long pause the last game is history, and the family is back in the lobby.
  const isPast = table?.evening?.past;
  return {
    table: isPast ? { ...table, result: null } : table,
    game: isPast ? null : update.game,
    moment: update.turn,
    scene: null,
    dice: isPast ? [] : dice,
    roller,
    lastThrows,
    potWinners,
    returnedSeat,
  };
}

/**
 * Each update is first animated against the old state, unless the page has fallen behind, and then applied.
 * No failure on the way stops the updates that are waiting.
 * @param {(update: wire.Update, waited: number) => Promise<void>} animate
 */
export function playUpdates(animate) {
  /** @type {{update: wire.Update, arrived: number}[]} */
  let waiting = [];
  let shown = 0;
  // A device that has been put out must not be shown the table again by an update that was still waiting.
  on("error", ({ final }) => {
    if (final) waiting = [];
  });
  on("update", async (update) => {
    latest.table = update.table ?? latest.table;
    latest.moment = update.turn;
    const queue = waiting;
    if (queue.push({ update, arrived: Date.now() }) > 1) return;
    while (queue.length) {
      const { update, arrived } = queue[0];
      const waited = Date.now() - arrived;
      const rolls = queue.filter((other) => other.update.lines.some((line) => line.dice));
      const timely = !update.history && waited < LATE_MS && rolls.length < 4;
      if (timely) await animate(update, waited).catch(throwLater);
      if (queue !== waiting) return;
      queue.shift();
      isolate(() => setState({ ...changesOf(update), behind: queue.length > 0 }));
      emit({ type: "shown", update, timely });
      document.documentElement.dataset.shown = String(++shown); // Tests wait for this.
    }
  });
}
