// Score: the standings of tonight and of all time, who pays whom, and the spreadsheet.

import { byId, draw, el, grid, onClick, show } from "../core/dom.js";
import { t, words } from "../core/i18n.js";
import { isInMatch, isRunning } from "../core/state.js";
import { columnsOf, ranksTable } from "../show/scoreboard.js";
import { download } from "../ui/download.js";
import { nameTag } from "../ui/names.js";
import { aboutDebts, createDebtList } from "./debts.js";
import { createOffers } from "./offers.js";

/** There are three columns at most, so that the balance stays in view with large text. @param {wire.Standing[]} standings */
function standingsTable(standings) {
  const inMatch = isInMatch({ standings });
  const { heads, figuresOf } = columnsOf(standings, inMatch);
  const rows = standings.map(({ name, played, wins, match_wins, net }) => {
    const more = [`${t("Games")}:\u00a0${played}`, ...(inMatch ? [`${t("Wins")}:\u00a0${wins}`] : [])];
    const who = el("span", {}, nameTag(name), " ", el("small", {}, more.join(words.comma)));
    return [who, ...figuresOf({ wins: match_wins ?? wins, net })];
  });
  return grid([t("Player"), ...heads], rows);
}

export function mountStandings() {
  const [drawDebts, drawOffers] = [createDebtList(byId("payments")), createOffers(byId("payment-offers"))];

  onClick("download-evening", () => download("evening.csv", "lrc-evening.csv"));

  return (/** @type {wire.TableView} */ table) => {
    const { standings, all_time, evening, debts, setup } = table;
    const staked = [...all_time, ...(evening?.ranks ?? [])].some(({ net }) => net);
    const section = (/** @type {string} */ title, /** @type {wire.Standing[]} */ rows) =>
      rows.length ? [el("h3", {}, title), standingsTable(rows)] : [];
    // Games that have been cleared can still be downloaded.
    show(byId("standings"), setup && (setup.number > 1 || !isRunning()));
    const title = evening?.past || evening?.date === "" ? evening.title : t("Tonight");
    const finished = evening?.finished
      ? [el("h3", {}, title), el("div", { class: "ranks" }, ranksTable(evening.ranks, { byName: true }))]
      : [];
    draw(byId("standings-table"), [...finished, ...section(title, standings)]);
    const about = [el("h3", {}, t("Settle up")), el("p", {}, aboutDebts(table))];
    draw(byId("about-debts"), debts.length ? about : []);
    drawDebts(debts);
    drawOffers(table);
    show(byId("no-debts"), staked && debts.every(({ paid }) => paid));
    draw(byId("all-time"), section(t("All time"), all_time));
  };
}
