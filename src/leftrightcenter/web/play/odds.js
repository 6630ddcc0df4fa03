// Fetches the odds that the page shows by itself: how long a game takes, and the chart afterwards.
// It also keeps the chances at the seats, and shows the terms with the length of a game.

import { byId, draw, el, ornament } from "../core/dom.js";
import { on } from "../core/events.js";
import { t, words } from "../core/i18n.js";
import { send } from "../core/socket.js";
import { isRunning, ownSeats, render, setState, state } from "../core/state.js";
import { named } from "../ui/names.js";

const STALE_MS = 2500; // Chances that play has left behind for this long are no longer shown.
const SETTLE_MS = 250; // Quick changes make one question. A large table, where all ask, waits longer.

export function mountOdds() {
  /** Maps each question to the source that it was last asked for. @type {Record<string, string>} */
  let asked = {};
  /** @type {Record<string, number>} */
  const timers = {};
  /** @type {string[]} */
  let length = [];
  /** Chances wait here until their roll has been shown, or they would give it away. @type {wire.Reply[]} */
  let coming = [];
  let chancesAt = 0;
  let staleTimer = 0;
  let chartedGame = 0;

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

  on("welcome", () => {
    asked = {};
    [coming, chancesAt] = [[], 0];
  });

  on("reply", (reply) => {
    if (reply.question === "length") {
      length = reply.phrases.map((phrase) => phrase.text);
      render();
    } else if (reply.question === "chances") {
      coming.push(reply);
      if (reply.turn <= state.moment) render();
    } else if (reply.question === "chart" && reply.turn === state.moment && reply.win) {
      chartedGame = state.table?.setup?.number ?? 0;
      setState({ chart: reply });
    }
  });

  on("change", function askForOdds({ table }) {
    const between = !isRunning();
    const seats = table.seats.map((seat) => seat.bot);
    if (askFor("length", between && seats.length > 1 ? [table.plan.rules, table.pace, seats] : null))
      length = [];
    const finished = between && state.game?.faces.some(Boolean);
    askFor("chart", finished ? state.moment : null);
    if (!finished || table.setup?.number !== chartedGame) setState({ chart: null });
  });

  on("change", function updateChances() {
    const due = coming.filter(({ turn }) => turn <= state.moment).pop();
    coming = coming.filter(({ turn }) => turn > state.moment);
    if (due) {
      chancesAt = due.turn;
      setState({ chances: due.labels ?? [] });
    }
    if (!isRunning() && state.moment > chancesAt) setState({ chances: [] });
    if (state.moment <= chancesAt || !state.chances.length) {
      clearTimeout(staleTimer);
      staleTimer = 0;
    } else if (!staleTimer) staleTimer = setTimeout(() => setState({ chances: [] }), STALE_MS);
  });

  return (/** @type {wire.TableView} */ table) => {
    const variation = words.variations[table.variation]?.join(": ") ?? t("Our own rules");
    // The way to a seat, and the question whether one is in, show the stake already.
    const apart = state.joining || ownSeats("undecided").length ? table.ante_terms : [];
    const all = isRunning() ? table.terms : [...new Set([...table.ante_terms, ...table.terms])];
    const terms = all.filter((line) => !apart.includes(line));
    const briefing = isRunning() ? terms : [variation, ...terms, ...table.warnings, ...length];
    draw(
      byId("terms"),
      briefing.map((text) =>
        el("p", {}, ...(table.warnings.includes(text) ? [ornament("⚠")] : []), ...named(text)),
      ),
    );
  };
}
