// The standings, who pays whom, and the spreadsheet.

import { byId, draw, el, grid, onClick, show } from "../core/dom.js";
import { t, words } from "../core/i18n.js";
import { send } from "../core/socket.js";
import { isOwner, isRunning, state } from "../core/state.js";
import { withUnpaid } from "../show/scoreboard.js";
import { ask } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { nameTag } from "../ui/names.js";
import { concernsMe, createDebtList } from "./debts.js";

/** There are three columns at most, so that the balance stays in view with large text. @param {wire.Standing[]} standings */
function standingsTable(standings) {
  const inMatch = standings.some((row) => row.match_wins !== null);
  const staked = standings.some((row) => row.net);
  const rows = standings.map(({ name, played, wins, match_wins, net }) => {
    const more = [`${t("Games")}:\u00a0${played}`, ...(inMatch ? [`${t("Wins")}:\u00a0${wins}`] : [])];
    const who = el("span", {}, nameTag(name), " ", el("small", {}, more.join(words.comma)));
    return [who, String(match_wins ?? wins), ...(staked ? [net] : [])];
  });
  return [grid([t("Player"), inMatch ? t("In the match") : t("Wins"), ...(staked ? [t("Net")] : [])], rows)];
}

export function mountStandings() {
  const drawDebts = createDebtList(byId("payments"));

  onClick("download-evening", () => download("evening.csv", "lrc-evening.csv"));
  onClick("clear", () =>
    ask(
      withUnpaid(
        t(
          "Clear the standings, with any match’s score and all that is owed? Past games can still be downloaded.",
        ),
      ),
      t("Clear"),
      () => send({ type: "clear", turn: state.moment }),
      { danger: true },
    ),
  );

  return (/** @type {wire.TableView} */ { standings, debts, setup }) => {
    // Games that have been cleared can still be downloaded.
    show(byId("standings"), setup && (setup.number > 1 || !isRunning()));
    show(byId("standings-table"), standings.length);
    show(byId("clear"), isOwner() && !isRunning() && standings.length);
    drawDebts([...debts.filter(concernsMe), ...debts.filter((debt) => !concernsMe(debt))]);
    show(byId("no-debts"), standings.some(({ net }) => net) && debts.every(({ paid }) => paid));
    draw(byId("standings-table"), standingsTable(standings));
  };
}
