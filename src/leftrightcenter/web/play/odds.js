// Fetches the odds that the page shows by itself: how long a game takes, the chances at the seats, and the chart.

import { on } from "../core/events.js";
import { send } from "../core/socket.js";
import { isRunning, setState, state } from "../core/state.js";

const SETTLE_MS = 250; // Quick changes make one question. A large table, where all ask, waits longer.
const STALE_MS = 2500; // Chances that play has left behind for this long are no longer shown.

/** @param {wire.GameView | null} game */
const isFinished = (game) => game?.actor === null && game.faces.some(Boolean);

/** Keeps the chances in step with the roll that is shown. */
function followChances() {
  /** Chances wait here until their roll has been shown, or they would give it away. @type {wire.Reply[]} */
  let coming = [];
  let chancesAt = 0;
  let staleTimer = 0;

  function forget() {
    staleTimer = 0;
    setState({ chances: [] });
  }

  function update() {
    const due = coming.filter(({ turn }) => turn <= state.moment).pop();
    coming = coming.filter(({ turn }) => turn > state.moment);
    if (due) {
      chancesAt = due.turn;
      setState({ chances: due.labels ?? [] });
    }
    const outdated = state.moment > chancesAt && state.chances.length > 0;
    if (outdated && isRunning()) {
      staleTimer = staleTimer || setTimeout(forget, STALE_MS);
      return;
    }
    clearTimeout(staleTimer);
    staleTimer = 0;
    if (outdated) forget();
  }

  on("welcome", () => {
    [coming, chancesAt] = [[], 0];
  });
  on("reply", (reply) => {
    if (reply.question !== "chances") return;
    coming.push(reply);
    update();
  });
  on("shown", update);
}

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
    const settle = SETTLE_MS * Math.ceil((state.table?.seats.length ?? 1) / 4);
    if (source !== null) timers[question] = setTimeout(() => send({ type: "ask", question }), settle);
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

  followChances();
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
