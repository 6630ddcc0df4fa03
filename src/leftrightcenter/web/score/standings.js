// The standings, who pays whom, and the spreadsheet.

import { byId, draw, grid, onClick, show } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { send } from "../core/socket.js";
import { isHost, isRunning, state } from "../core/state.js";
import { download } from "../ui/download.js";
import { nameTag } from "../ui/names.js";
import { concernsMe, createDebtList } from "./debts.js";

/** @param {wire.Standing[]} standings */
function standingsTable(standings) {
  const inMatch = standings.some((row) => row.match_wins !== null);
  const used = [true, true, true, inMatch, standings.some((row) => row.net)];
  const isUsed = (/** @type {unknown} */ _, /** @type {number} */ column) => used[column];
  const rows = standings.map(({ name, played, wins, match_wins, net }) =>
    [nameTag(name), ...[played, wins, match_wins, net].map(String)].filter(isUsed),
  );
  return [grid([t("Player"), t("Games"), t("Wins"), t("In the match"), t("Net")].filter(isUsed), rows)];
}

export function mountStandings() {
  const drawDebts = createDebtList(byId("payments"));

  onClick("download-evening", () => download("evening.csv", "lrc-evening.csv"));
  onClick("clear", () => {
    if (
      confirm(
        t(
          "Clear the standings, with any match’s score and all that is owed? Past games can still be downloaded.",
        ),
      )
    )
      send({ type: "clear", turn: state.moment });
  });

  return (/** @type {wire.TableView} */ { standings, payments, debts, setup }) => {
    // Games that have been cleared can still be downloaded.
    show(byId("standings"), setup && (setup.number > 1 || !isRunning()));
    show(byId("standings-table"), standings.length);
    show(byId("clear"), isHost() && !isRunning() && standings.length);
    drawDebts([...debts.filter(concernsMe), ...debts.filter((debt) => !concernsMe(debt))]);
    show(byId("no-debts"), payments.length && debts.every(({ paid }) => paid));
    draw(byId("standings-table"), standingsTable(standings));
  };
}
