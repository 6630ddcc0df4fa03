// How the last game ended: what the winner takes, this player's own line, and who leads the evening.

import { avatar } from "../board/sprites.js";
import { byId, draw, el, onClick, show } from "../core/dom.js";
import { on } from "../core/events.js";
import { say, t } from "../core/i18n.js";
import { finishedEvening, isInMatch, isRunning, mine, render, soleName, state } from "../core/state.js";
import { drawChampions, highlights, ranksTable, takings, unpaidDebts } from "../show/scoreboard.js";
import { announce } from "../ui/announcer.js";
import { guard } from "../ui/double_tap.js";
import { named, paragraph, sentences } from "../ui/names.js";
import { setOverlay, wideScreen } from "../ui/sheets.js";
import { sentence } from "./debts.js";

const SMALL_TEAM = 3; // More names than this make a headline that score.css shortens.
const MOST_PAYMENTS = 2; // More of a player's own are given as their sum.
const FIRST_LOOK_MS = 1200; // A tap this soon after the result has appeared was meant for Roll.

/** Whom this device's only player must pay. */
function ownPayments() {
  const debts = unpaidDebts().filter(({ payer }) => payer === soleName());
  const said =
    debts.length > MOST_PAYMENTS
      ? [t("In all, you pay {amount}.", { amount: state.table?.dues[soleName()].pays ?? "" })]
      : debts.map(sentence);
  return said.length && state.table?.carried ? [...said, state.table.carried] : said;
}

/** A shared phone has no line of its own, since its players are all in the ranks. @param {wire.TableView} table */
function ownLine({ result, evening, standings }) {
  const gain = result?.gains.find(({ name }) => name === soleName());
  const row = standings.find(({ name }) => name === soleName());
  const figure = (/** @type {string} */ label, /** @type {string} */ text) =>
    el("span", {}, el("small", {}, label), " ", el("b", {}, text));
  const figures = [
    ...(gain ? [figure(t("This game"), gain.text)] : []),
    ...(row?.net && (evening?.games !== 1 || !gain) ? [figure(t("Tonight"), row.net)] : []),
  ];
  return figures.length ? [avatar(soleName()), ...figures, paragraph(ownPayments().join(" "))] : [];
}

/** One game for nothing has no score beyond its winner. @param {wire.TableView} table */
function leaders(table) {
  const { ranks = [], games = 0 } = table.evening ?? {};
  if (games < 2 && !isInMatch(table) && !ranks.some(({ net }) => net)) return [];
  return [ranksTable(ranks, { title: t("Tonight"), inMatch: isInMatch(table) })];
}

export function mountResult() {
  let wasRunning = false;
  /** Whether the player has put the card aside, to look at the final table. */
  let aside = false;

  /** @param {boolean} wish */
  function setAside(wish) {
    aside = wish;
    setOverlay("table", wish ? () => setAside(false) : null);
    render();
    byId(wish ? "see-result" : "see-table").focus({ preventScroll: true });
  }

  onClick("see-table", () => setAside(true));
  onClick("see-result", () => setAside(false));

  on("change", function guardNewResult() {
    aside = aside && !isRunning() && !finishedEvening();
    if (!aside) setOverlay("table", null);
    if (wasRunning && !isRunning())
      for (const id of ["start", "finish", "result"]) guard(byId(id), FIRST_LOOK_MS);
    wasRunning = isRunning();
  });

  on("shown", function tellWhomToPay({ update: { lines, history } }) {
    const settled = !history && lines.some(({ event }) => event.type === "settled");
    if (settled && ownPayments().length) announce(ownPayments().join(" "));
  });

  return (/** @type {wire.TableView} */ table) => {
    const result = isRunning() || finishedEvening() ? null : table.result;
    show(byId("result"), result && (!aside || wideScreen().matches));
    show(byId("see-result"), result && aside);
    if (!result) return;
    const { champions, winnings } = result;
    const [first, ...rest] = (winnings ?? result).headline.map((phrase) => say([phrase], mine()));
    const won = champions.some((name) => mine().includes(name));
    byId("result").classList.toggle("won", won);
    byId("result").classList.toggle("team", champions.length > SMALL_TEAM);
    drawChampions(result);
    draw(byId("headline"), named(first ?? t("The game is over.")));
    draw(byId("outcome"), named(rest.join(" ")));
    draw(byId("takings"), winnings ? [...takings(winnings), " ", el("small", {}, winnings.buy_in)] : []);
    draw(byId("own-line"), ownLine(table));
    sentences(byId("highlights"), highlights(result));
    draw(byId("scores"), leaders(table));
    // With no figures to read, the card is a plaque in the middle of the table.
    byId("result").classList.toggle("brief", !leaders(table).length);
  };
}
