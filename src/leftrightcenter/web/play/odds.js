// Fetches the odds that the page shows by itself: how long a game takes, and the chart afterwards.

import { on } from "../core/events.js";
import { send } from "../core/socket.js";
import { isRunning, setState, state } from "../core/state.js";

const SETTLE_MS = 250; // Quick changes make one question. A large table, where all ask, waits longer.

/** @param {wire.GameView | null} game */
const isFinished = (game) => game?.actor === null && game.faces.some(Boolean);

export function mountOdds() {
  /** Maps each question to the source that it was last asked for. @type {Record<string, string>} */
  let asked = {};
  /** @type {Record<string, number>} */
  const timers = {};

  /** Ask once for each `source`, or nothing if it is null. Returns whether the source is new. @param {wire.Ask["question"]} question @param {unknown} source */
  function askFor(question, source) {
    const key = JSON.stringify([document.documentElement.lang, source]);
    if (asked[question] === key) return false;
    asked[question] = key;
    clearTimeout(timers[question]);
    if (source !== null)
      timers[question] = setTimeout(
        () => send({ type: "ask", question }),
        SETTLE_MS * Math.ceil((state.table?.seats.length ?? 1) / 4),
      );
    return true;
  }

  function askForOdds() {
    const { table, game, moment } = state;
    if (!table) return;
    askFor("chart", isFinished(game) ? moment : null);
    const seats = table.seats.map((seat) => seat.bot);
    const next = !isRunning() && seats.length > 1 ? [table.plan.rules, table.pace, seats] : null;
    if (askFor("length", next) && state.duration.length) setState({ duration: [] });
  }

  on("shown", askForOdds);
  on("words", askForOdds);
  on("welcome", () => {
    asked = {};
  });

  on("reply", (reply) => {
    if (reply.question === "length")
      setState({ duration: reply.phrases.map((phrase) => phrase.text), longGame: Boolean(reply.long) });
    if (reply.question === "chart" && reply.turn === state.moment && reply.win) setState({ chart: reply });
  });

  // This does not wait for "shown", or a view would draw the chart with another game's players.
  on("update", function dropChart({ table, game }) {
    const same = !table || table.setup?.number === state.table?.setup?.number;
    if (state.chart && !(same && isFinished(game))) setState({ chart: null });
  });
}
