// Takes the table's updates one after another. A roll is settled already; it is only shown at the table's pace.

import { on } from "./socket.js";
import { state } from "./state.js";

/** How long a roll is shown for. @type {Record<string, number>} */
export const SHOW_MS = { relaxed: 1700, normal: 1100, quick: 550, instant: 0 };
const LATE_MS = 1500;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * An update that is `timely` is performed first. Then it goes into the state, and is settled.
 * @param {(update: wire.Update) => Promise<void>} perform
 * @param {(update: wire.Update, timely: boolean, moved: boolean) => void} settle
 */
export function pace(perform, settle) {
  /** @type {{update: wire.Update, arrived: number}[]} */
  const queue = [];
  on("update", async (update) => {
    if (queue.push({ update, arrived: Date.now() }) > 1) return;
    while (queue.length) {
      const { update, arrived } = queue[0];
      const timely = !update.history && Date.now() - arrived < LATE_MS && queue.length < 4;
      try {
        if (timely) await perform(update);
      } finally {
        queue.shift();
      }
      const moved = update.turn !== state.moment;
      Object.assign(state, {
        table: update.table ?? state.table,
        game: update.game,
        moment: update.turn,
        behind: queue.length > 0,
      });
      settle(update, timely, moved);
    }
  });
}
