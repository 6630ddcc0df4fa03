// Takes the table's updates into the state, one after another.
// The server has settled a roll already; the page only shows it at the table's pace.

import { emit, isolate, on, throwLater } from "./events.js";
import { setState, state } from "./state.js";

/** How long a roll is shown for. @type {Record<string, number>} */
export const SHOW_MS = { relaxed: 1700, normal: 1100, quick: 550, instant: 0 };
const LATE_MS = 1500;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {wire.Update} update */
export const eventsOf = (update) => update.lines.map((line) => line.event);

/** The dice that an event threw, if any. @param {wire.Event} event @returns {import("./state.js").Die[]} */
export function diceOf(event) {
  if (event.type === "threw") return [{ face: String(event.pips) }];
  if (event.type !== "rolled") return [];
  // A roll lists what it passed to the left before what it passed to the right.
  const transfers = event.transfers ?? [];
  const passes = transfers.filter(([from, to]) => from === event.seat && to !== "pot");
  const drawn = transfers.find(([from, , count]) => from === "reserve" && count);
  return [...event.faces].map((face) => {
    const to = { L: passes[0], R: passes[passes.length - 1], C: drawn }[face]?.[1];
    return { face, toward: typeof to === "number" ? to : undefined };
  });
}

/** What an update changes in the state. @param {wire.Update} update */
function changesOf(update) {
  let { dice, potWinners, returnedSeat } = state;
  for (const event of eventsOf(update)) {
    if (["rolled", "threw", "began", "undone"].includes(event.type)) dice = diceOf(event);
    if (["rolled", "began", "undone"].includes(event.type)) returnedSeat = -1;
    if (event.type === "returned") returnedSeat = event.seat;
    if (event.type === "won") potWinners = event.pot_winners;
  }
  const { table, game, turn } = update;
  return { table: table ?? state.table, game, moment: turn, dice, potWinners, returnedSeat };
}

/**
 * Each update is first animated against the old state, unless the page has fallen behind, and then applied.
 * No failure on the way stops the updates that are waiting.
 * @param {(update: wire.Update) => Promise<void>} animate
 */
export function playUpdates(animate) {
  /** @type {{update: wire.Update, arrived: number}[]} */
  const queue = [];
  on("update", async (update) => {
    if (queue.push({ update, arrived: Date.now() }) > 1) return;
    while (queue.length) {
      const { update, arrived } = queue[0];
      const timely = !update.history && Date.now() - arrived < LATE_MS && queue.length < 4;
      if (timely) await animate(update).catch(throwLater);
      queue.shift();
      isolate(() => setState({ ...changesOf(update), behind: queue.length > 0 }));
      emit({ type: "shown", update, timely });
    }
  });
}
